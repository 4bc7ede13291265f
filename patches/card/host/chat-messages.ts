// Notices when an agent answers with its message tool, and so past the card.
import { fields, filled } from '../contract/values';
import { canonicalName } from '../model/tool-catalog';
import type { EventOf, TurnEvent } from '../model/turn-state';
import { idOfTarget } from './outbound';

export class ChatMessageWatch {
  /** The calls that have not returned. */
  private readonly pending = new Set<string | undefined>();

  /** `chatIds`: each id by which a call can name the chat. With none, there is no chat. */
  constructor(private readonly chatIds: readonly string[]) {}

  read(event: EventOf<'tool-start' | 'tool-end'>): TurnEvent | undefined {
    if (event.type === 'tool-end')
      return this.pending.delete(event.id) && event.failed ? { type: 'chat-message', change: -1 } : undefined;
    if (!this.writesToChat(event)) return undefined;
    this.pending.add(event.id);
    return { type: 'chat-message', change: 1 };
  }

  private writesToChat({ name, args }: EventOf<'tool-start'>): boolean {
    const { action, channel = 'feishu', target, to } = fields(args);
    if (canonicalName(name) !== 'message' || action !== 'send' || channel !== 'feishu') return false;
    const named = filled(target) ?? filled(to);
    return named ? this.chatIds.includes(idOfTarget(named)) : this.chatIds.length > 0;
  }
}
