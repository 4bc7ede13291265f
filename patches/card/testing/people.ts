// People who write to the bot and click its cards, by way of the plugin's queue and handlers.
import type { Seen } from '../../stand-in/view';
import type { ReplyParams } from '../contract/host-types';
import { fields, parseJson, type Fields } from '../contract/values';
import type { Bot, Dispatch } from './bot';

export interface MessageOptions extends Partial<ReplyParams> {
  group?: boolean;
  sender?: string;
  /** The plugin makes a message of it, which does not go through its queue. */
  isReaction?: boolean;
  /** What OpenClaw's queue would call. */
  lifecycle?: Fields;
}

export interface Received {
  turn: Dispatch;
  /** As OpenClaw gets it. */
  lifecycle: Fields;
  /** What the agent is told. Undefined until the message has reached OpenClaw. */
  heard?: string;
}

/** The plugin's `handleFeishuMessage`, from the dispatcher on. OpenClaw keeps a message until its turn is idle. */
function handler(
  bot: Bot,
  optionsFor: (chatId: string) => MessageOptions,
  onReceive: (received: Received) => void,
) {
  return (given: unknown) => {
    const { event, channelRuntime, turnAdoptionLifecycle } = fields(given);
    const { chat_id: chatId, content } = fields(fields(event).message);
    const text = String(fields(parseJson(String(content))).text).replace(/^@_\w+ /, '');
    const options = optionsFor(String(chatId));
    const received: Received = { turn: bot.dispatch(options), lifecycle: fields(turnAdoptionLifecycle) };
    const ctxPayload = {
      CommandBody: text,
      BodyForAgent: `Name: ${text}`,
      SessionKey: options.sessionKey,
      CommandAuthorized: true,
    };
    onReceive(received);
    const { run } = fields(fields(channelRuntime).inbound) as { run: (params: object) => Promise<unknown> };
    return run({
      raw: { content: text, contentType: 'text' },
      adapter: { resolveTurn: () => ({ ctxPayload }) },
      received,
    });
  };
}

function run({
  adapter,
  received,
}: {
  adapter: { resolveTurn(): Fields };
  received: Received;
}): Promise<void> {
  received.heard = String(fields(adapter.resolveTurn().ctxPayload).BodyForAgent);
  return received.turn.ended;
}

export class People {
  /** Every message, those that clicks stand for included. */
  readonly received: Received[] = [];
  private readonly chats = new Map<string, MessageOptions>();
  private readonly enqueue;
  private readonly handle;
  private readonly handleClick;

  constructor(bot: Bot) {
    const { inbound } = bot.wrapper;
    const optionsFor = (chatId: string) => ({ ...this.chats.get(chatId), chatId });
    this.enqueue = inbound.pluginQueue.wrap(() => (_key, task) => task())();
    this.handle = inbound.messages(handler(bot, optionsFor, (received) => this.received.push(received)));
    this.handleClick = inbound.clicks(() =>
      Promise.reject(new Error('The plugin has been given the click.')),
    );
  }

  /** By default in a chat of its own. */
  say(
    text: string,
    { sender = 'ou_user', lifecycle, isReaction, ...options }: MessageOptions = {},
  ): Received {
    const { chatId = `oc_chat${this.received.length}` } = options;
    this.chats.set(chatId, options);
    const message = { chat_id: chatId, content: JSON.stringify({ text }) };
    const event = { sender: { sender_id: { open_id: sender } }, message };
    const handle = () =>
      this.handle({ event, channelRuntime: { inbound: { run } }, turnAdoptionLifecycle: lifecycle });
    void (isReaction ? handle() : this.enqueue(chatId, handle));
    return this.received.at(-1) as Received;
  }

  /** Returns the message that the click stands for, if it counts. `value` is by default what the button has now. */
  click(
    card: Seen,
    label: string,
    { person = 'ou_user', value = card.card?.buttons[label] } = {},
  ): Received | undefined {
    const earlier = this.received.length;
    const context = { chat_id: card.chatId, open_message_id: card.id };
    const event = { operator: { open_id: person }, action: { value }, context };
    void this.handleClick({ event, channelRuntime: { inbound: { run } } });
    return this.received[earlier];
  }
}
