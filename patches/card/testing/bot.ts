// The payload between a stand-in for Feishu and a scripted core.
import { FeishuStandIn, type StandInOptions } from '../../stand-in/feishu';
import type { Seen } from '../../stand-in/view';
import type { Config, ReplyKind, ReplyParams, ReplyPayload, Sdk } from '../contract/host-types';
import { sleep } from '../feishu/refusals';
import { fields, type Fields } from '../contract/values';
import { Wrapper } from '../session/wrap';
import { People } from './people';
import { FakePlugin, type Hooks, type ShapeName } from './plugin';

export interface BotOptions extends StandInOptions {
  shape?: ShapeName;
  cfg?: Config;
  sdk?: Sdk;
  /** Without one the payload finds no settings and writes no patch report. */
  stateDir?: string;
}

export class Bot {
  readonly feishu: FeishuStandIn;
  readonly plugin: FakePlugin;
  readonly wrapper: Wrapper;
  readonly log: string[] = [];
  private readonly peopleByWrapper = new WeakMap<Wrapper, People>();
  private turns = 0;

  constructor(private readonly options: BotOptions = {}) {
    const {
      shape = 'plan',
      stateDir = `${import.meta.dirname}/no-state-dir`,
      sdk = { getGlobalHookRunner: () => null },
    } = options;
    this.feishu = new FeishuStandIn({ latencyMs: 50, ...options });
    this.plugin = new FakePlugin(this.feishu, shape, stateDir);
    this.wrapper = new Wrapper(this.plugin.seam, sdk);
  }

  /** A message arrives, in a chat of its own. */
  dispatch({ group = false, ...params }: Partial<ReplyParams> & { group?: boolean } = {}): Dispatch {
    const id = ++this.turns;
    const inbound = this.feishu.receive({ chatId: params.chatId ?? `oc_${id}`, group });
    const write = (line: string) => void this.log.push(line);
    const made = this.wrapper.create({
      cfg: this.options.cfg ?? {},
      agentId: 'main',
      runtime: { log: write, error: write },
      chatId: inbound.chatId,
      replyToMessageId: inbound.id,
      skipReplyToInMessages: !group,
      ...params,
    });
    return new Dispatch(this, fields(made), inbound.chatId, `run-${id}`);
  }

  /** As `dispatch`, but by way of the plugin's handlers. */
  get people(): People {
    if (!this.peopleByWrapper.has(this.wrapper)) this.peopleByWrapper.set(this.wrapper, new People(this));
    return this.peopleByWrapper.get(this.wrapper) as People;
  }

  /** OpenClaw sends a message of its own. */
  async send(chatId: string, given: ReplyPayload, threadId?: string): Promise<unknown> {
    const { normalizePayload, sendPayload } = this.plugin.outbound;
    const payload = normalizePayload?.({ payload: given }) ?? given;
    return sendPayload?.({ to: `chat:${chatId}`, accountId: 'default', threadId, payload });
  }

  emit(runId: string, stream: string, data: Fields, sessionKey?: string): void {
    for (const listener of [...this.plugin.listeners]) listener({ runId, sessionKey, stream, data });
  }
}

/** The core's side of one turn. */
export class Dispatch {
  /** Why deliveries failed. */
  readonly errors: unknown[] = [];
  readonly options: Fields;
  /** Resolves once it has been idle. */
  readonly ended = new Promise<void>((resolve) => (this.onEnded = resolve));
  declare private onEnded: () => void;
  private readonly hooks: Hooks;
  private queue: Promise<unknown> = Promise.resolve();
  private calls = 0;

  constructor(
    private readonly bot: Bot,
    private readonly made: Fields,
    readonly chatId: string,
    readonly runId: string,
  ) {
    this.options = fields(made.replyOptions);
    this.hooks = (made.dispatcher ?? {
      ...fields(made.dispatcherOptions),
      ...fields(made.delivery),
    }) as Hooks;
  }

  get messages(): Seen[] {
    return this.bot.feishu.visible(this.chatId);
  }

  /** The elements of the chat's first card. */
  get card(): Record<string, string> {
    return this.messages.find(({ card }) => card)?.card?.elements ?? {};
  }

  /** What each message says, less a card's status line, panel and footer. */
  get texts(): string[] {
    return this.messages.map(({ card, text }) => card?.elements.content ?? text);
  }

  on(callback: string, ...args: unknown[]): void {
    (this.options[callback] as ((...args: unknown[]) => unknown) | undefined)?.(...args);
  }

  typing(): void {
    this.hooks.onReplyStart?.();
  }

  start(): this {
    this.typing();
    this.on('onAgentRunStart', this.runId);
    this.bot.emit(this.runId, 'lifecycle', { phase: 'start' });
    return this;
  }

  partial(text: string): void {
    this.on('onPartialReply', { text });
  }

  /** One message of the model's, `chars` more characters every `ms`. */
  async type(text: string, chars = 12, ms = 40): Promise<void> {
    this.on('onAssistantMessageStart');
    for (let to = chars; to < text.length + chars; to += chars) {
      this.partial(text.slice(0, to));
      await sleep(ms);
    }
  }

  /** Starts a call on every lane. Returns the function that ends it. */
  tool(name: string, args: Fields = {}, parentToolCallId?: string): (result?: Fields) => void {
    const toolCallId = `call-${++this.calls}`;
    const item = { itemId: `tool:${toolCallId}`, kind: 'tool', toolCallId, name };
    this.bot.emit(this.runId, 'tool', { phase: 'start', toolCallId, name, args, parentToolCallId });
    this.on('onItemEvent', { ...item, phase: 'start' });
    this.on('onToolStart', { phase: 'start', toolCallId, name, args });
    return (result = {}) => {
      this.bot.emit(this.runId, 'tool', { phase: 'result', toolCallId, name, ...result });
      this.on('onItemEvent', { ...item, phase: 'end', status: result.isError ? 'failed' : 'completed' });
    };
  }

  endRun(data: Fields = {}): void {
    this.bot.emit(this.runId, 'lifecycle', { phase: 'end', ...data });
  }

  /** Deliveries go one at a time, as in the core. Never rejects. */
  deliver(payload: ReplyPayload, kind: ReplyKind = 'final'): Promise<unknown> {
    return (this.queue = this.queue
      .then(() => this.hooks.deliver(payload, { kind }))
      .catch((error: unknown) => void this.errors.push(error)));
  }

  skipSilently(): void {
    this.hooks.onSkip?.({ text: 'NO_REPLY' }, { kind: 'final', reason: 'silent' });
  }

  async idle(): Promise<void> {
    await this.queue;
    await this.hooks.onIdle?.();
    this.onEnded();
  }

  /** The usual end of a turn. */
  async finish(...finals: (string | ReplyPayload)[]): Promise<void> {
    this.endRun();
    for (const final of finals) void this.deliver(typeof final === 'string' ? { text: final } : final);
    await Promise.all([this.idle(), this.idle()]);
  }

  /** Whether the plugin would warn the chat that the turn showed nothing. */
  warnsOfNoReply(): unknown {
    return (this.made.ensureNoVisibleReplyFallback as () => unknown)();
  }
}
