// The moment at which the plugin hands a message to OpenClaw. By then it has checked the sender and chosen the session.
import { fields, filled, numeric, type Fields } from '../contract/values';

type Run = (params: Fields) => Promise<unknown>;

/** What the plugin makes of a message that OpenClaw has not taken. */
const SKIPPED = { dispatched: false };

export class InboundTurn {
  private readonly adapter: { resolveTurn(...args: unknown[]): Fields };
  private readonly turn: Fields;
  private readonly context: Fields;
  private history: unknown;

  constructor(
    private readonly params: Fields,
    private readonly stockRun: Run,
  ) {
    this.adapter = params.adapter as InboundTurn['adapter'];
    this.turn = this.adapter.resolveTurn();
    this.context = fields(this.turn.ctxPayload);
    this.history = this.turn.history;
  }

  /** What the person wrote or said, with no mention of the bot. */
  get text(): string {
    return filled(this.context.CommandBody)?.trim() ?? '';
  }

  get sessionKey(): string | undefined {
    return filled(this.context.SessionKey);
  }

  get sentAt(): number {
    return numeric(this.context.Timestamp) ?? Date.now();
  }

  set sentAt(date: number) {
    this.context.Timestamp = date;
  }

  get isOnlyText(): boolean {
    const { content, contentType } = fields(this.params.raw);
    const { media, MediaPath } = this.context;
    const hasMedia = Boolean(MediaPath) || (Array.isArray(media) && media.length > 0);
    return Boolean(content) && !hasMedia && (contentType === 'text' || contentType === 'post');
  }

  /** The plugin puts the message's id and its sender's name first, and OpenClaw would take them for part of an answer. */
  sayOnly(text: string): void {
    this.context.BodyForAgent = this.context.agentText = text;
  }

  /** Whether the plugin lets its sender give commands. Known only for a message that holds one. */
  get mayCommand(): boolean {
    return this.context.CommandAuthorized === true;
  }

  /** OpenClaw answers a command beside a job only if the channel says that it is a command, which the plugin does not. */
  markAsCommand(): void {
    const CommandTurn = { kind: 'text-slash', source: 'text', authorized: this.mayCommand, body: this.text };
    Object.assign(this.context, { CommandSource: 'text', CommandTurn });
  }

  /**
   * A turn ends by clearing what the group has said among itself. That now goes on while the turn runs, so the turn
   * clears what it has read at once, and nothing later.
   */
  detachHistory({ isRead }: { isRead: boolean }): void {
    const { historyMap, historyKey } = fields(this.history);
    if (isRead && historyMap instanceof Map) historyMap.delete(historyKey);
    this.history = undefined;
  }

  run(): Promise<unknown> {
    const { adapter, history } = this;
    const resolveTurn = (...args: unknown[]) => ({ ...adapter.resolveTurn(...args), history });
    return this.stockRun({ ...this.params, adapter: { ...adapter, resolveTurn } });
  }

  /** Before 2026.9 the plugin has made a dispatcher, and a restart would wait for it. */
  async skip(): Promise<unknown> {
    await (this.turn.onPreDispatchFailure as (() => unknown) | undefined)?.();
    return SKIPPED;
  }
}

const overriding = (base: object, name: string, value: unknown): object =>
  Object.create(base, { [name]: { value, enumerable: true } }) as object;

/** The parameters of `handleFeishuMessage`, with `onTurn` in the place of OpenClaw. A turn that cannot be read goes by. */
export function interceptTurn(params: Fields, onTurn: (turn: InboundTurn) => Promise<unknown>): Fields {
  const runtime = fields(params.channelRuntime);
  const inbound = fields(runtime.inbound);
  if (typeof inbound.run !== 'function') return params;
  const stockRun = (inbound.run as Run).bind(inbound);
  const run: Run = (given) => {
    let turn: InboundTurn;
    try {
      turn = new InboundTurn(given, stockRun);
    } catch {
      return stockRun(given);
    }
    return onTurn(turn);
  };
  return { ...params, channelRuntime: overriding(runtime, 'inbound', overriding(inbound, 'run', run)) };
}
