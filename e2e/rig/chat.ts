// A person talking to the bot, and what they get back.
import { randomUUID } from 'node:crypto';
import type { FeishuStandIn } from '../../patches/stand-in/feishu';
import type { Message } from '../../patches/stand-in/messages';
import type { Call, Fields } from '../../patches/stand-in/protocol';
import type { Seen } from '../../patches/stand-in/view';
import type { Account } from './config';
import { clickEvent, messageEvent } from './events';
import type { ModelStep, Played, ScriptedModel } from './model';

export interface ChatOptions {
  account?: string;
  /** By default someone new. Direct chats share one session, unless the config has `SESSION_PER_PERSON`. */
  user?: string;
  group?: boolean;
  /** For a chat that the config names. */
  id?: string;
  /** Every message is written in the thread of this one. */
  topic?: Message;
}

export interface SendOptions {
  /** What the user writes, by default a request unlike any other. */
  text?: string;
  /** The model's responses to it. */
  steps?: readonly ModelStep[];
  /** Write in the thread of this message. */
  threadOf?: Message;
  /** In a group the bot is mentioned, unless this is false. */
  mentionBot?: boolean;
  mentions?: string[];
  /** The plugin is expected to drop this message, so `settled` does not wait for its dispatch. */
  dropped?: boolean;
}

/** What has happened since a message was sent. It stays current: read it again after waiting. */
export interface Turn {
  inbound: Message;
  /** The model's side. */
  played: Played[];
  /** What the bot has put in this chat, less what it recalled. */
  readonly messages: Seen[];
  /** Every metered call, to any chat; token requests are free. */
  readonly calls: Call[];
}

export interface ChatContext {
  feishu: FeishuStandIn;
  model: ScriptedModel;
  /** Hands the plugin an event, and resolves with its answer. */
  deliver(event: Fields): Promise<unknown>;
  expectDispatch(): void;
  settled(): Promise<void>;
}

const unique = () => randomUUID().slice(0, 8);

export class Chat {
  readonly id: string;
  readonly user: string;
  readonly #group: boolean;
  readonly #topic?: Message;

  constructor(
    private readonly rig: ChatContext,
    private readonly account: Account,
    { user = `ou_${unique()}`, group = false, id = `oc_${unique()}`, topic }: ChatOptions,
  ) {
    this.id = id;
    this.user = user;
    this.#group = group;
    this.#topic = topic;
  }

  /** Someone else in the same group, and the same topic. */
  as(user = `ou_${unique()}`): Chat {
    return new Chat(this.rig, this.account, { user, id: this.id, group: this.#group, topic: this.#topic });
  }

  /** Returns as soon as the plugin has taken the message. */
  async send({ text = `Please see to request ${unique()}.`, ...options }: SendOptions = {}): Promise<Turn> {
    const { feishu, model } = this.rig;
    const { steps = [], mentions = [], mentionBot = this.#group } = options;
    const { id: chatId, user: userId } = this;
    const group = this.#group;
    const { played } = model.script(text, steps);
    const earlierCalls = feishu.calls.length;
    const earlier = new Set(feishu.visible(chatId).map(({ id }) => id));
    for (const person of mentions) feishu.people.add(person);
    const inbound = feishu.receive({
      chatId,
      userId,
      group,
      text,
      threadOf: (options.threadOf ?? this.#topic)?.id,
    });
    if (!options.dropped) this.rig.expectDispatch();
    await this.rig.deliver(messageEvent(this.account.appId, inbound, { group, mentionBot, mentions }));
    return {
      inbound,
      played,
      get messages() {
        return feishu.visible(chatId).filter(({ id }) => !earlier.has(id));
      },
      get calls() {
        return feishu.calls.slice(earlierCalls).filter(({ op }) => op !== 'token');
      },
    };
  }

  /** Sends a message, and waits until the gateway has nothing left to do. */
  async turn(steps: readonly ModelStep[], options: SendOptions = {}): Promise<Turn> {
    const turn = await this.send({ ...options, steps });
    await this.rig.settled();
    return turn;
  }

  /** Presses a card's button, and resolves with the plugin's answer. `settled` waits for it if `isDispatched`. */
  click(messageId: string, value: Fields, user = this.user, isDispatched = false): Promise<unknown> {
    if (isDispatched) this.rig.expectDispatch();
    return this.rig.deliver(clickEvent(this.account.appId, { user, chatId: this.id, messageId, value }));
  }

  /** A slash command, such as `/verbose on`. */
  command(text: string): Promise<Turn> {
    return this.turn([], { text });
  }
}
