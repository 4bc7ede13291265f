// Answers a click on the sample's test button: in the chat, and in the patch report for the app.
import * as v from 'valibot';
import { now } from '../contract/clock';
import type { Config } from '../contract/host-types';
import { SampleButton, type SampleRecipient } from '../contract/sample-button';
import { Chat } from '../feishu/chat';
import type { Store } from '../host/store';
import type { ChatChannels } from './channels';

const ANSWER = {
  zh: '✅ 按钮可用：机器人收到了你的点击。',
  en: '✅ Buttons work: your click reached the bot.',
};
/** A double click gets one answer. A later click gets its own, since silence would look like a fault. */
const DOUBLE_CLICK_MS = 3000;

/** The parameters of `handleFeishuCardAction`. */
const Click = v.object({
  cfg: v.custom<Config>((cfg) => cfg !== undefined),
  accountId: v.string(),
  event: v.object({ operator: v.object({ open_id: v.string() }), action: v.object({ value: SampleButton }) }),
});

export class SampleClicks {
  private last?: { to: string; at: number };

  constructor(
    private readonly store: Store,
    private readonly channels: ChatChannels,
  ) {}

  /** Undefined if the click is left to the plugin. The promise never rejects. */
  take(params: unknown): Promise<void> | undefined {
    if (!v.is(Click, params) || this.store.isDismissed()) return undefined;
    const { cfg, accountId, event } = params;
    const recipient = event.action.value.m;
    if (event.operator.open_id !== recipient.to || this.isRepeat(recipient)) return Promise.resolve();
    this.store.recordSampleClick(accountId);
    return this.answer(cfg, accountId, recipient);
  }

  private isRepeat({ to }: SampleRecipient): boolean {
    const at = now();
    if (this.last?.to === to && at - this.last.at < DOUBLE_CLICK_MS) return true;
    this.last = { to, at };
    return false;
  }

  private async answer(cfg: Config, accountId: string, { to, language }: SampleRecipient): Promise<void> {
    const journal = this.channels.backgroundJournal(accountId, 'task');
    try {
      const api = this.channels.apiFor(cfg, accountId, journal);
      const chat = new Chat(api, { to, chatId: to, allowTopLevelReplyFallback: false }, 'open_id');
      const sent = await chat.send('text', { text: ANSWER[language] }, crypto.randomUUID());
      if (!sent.ok) journal.mention('a click on the sample could not be answered', sent);
    } catch (error) {
      journal.fault(error);
    }
    journal.report();
  }
}
