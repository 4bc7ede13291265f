// One connection to the manager on another machine.
import * as v from 'valibot';
import type { Schema, Sender } from '../common/schema';
import { advise, Failure, toProblem } from '../manager/advice';
import { resultOf } from '../manager/advice/problem';
import type { ManagerApi, Method, Operation, Problem, ReplyOf, RequestOf, Result } from '../manager/api';
import { ManagerEvent } from '../manager/api/events';
import { METHODS } from '../manager/api/methods';
import { localize } from './localize';
import { FromAgent, LineTooLong, PING_EVERY_MS, send, IDLE_TIMEOUT_MS } from './protocol';
import type { Shell } from './transport/shell';

/** The most events accepted between two pings. A manager sends a few dozen for each operation. */
const MAX_EVENTS = 5_000;

export type RemoteMethod = keyof ManagerApi;

const isRemoteMethod = (method: Method): method is RemoteMethod => METHODS[method].reach !== 'joined';

export type Call = (method: RemoteMethod, request: object) => Promise<Result<unknown>>;

/** The whole API, from one function that takes any call. */
export const createApiProxy = (call: Call): ManagerApi =>
  Object.fromEntries(
    (Object.keys(METHODS) as Method[])
      .filter(isRemoteMethod)
      .map((method) => [method, (request: object) => call(method, request)]),
  ) as unknown as ManagerApi;

export const connectionLost = (name: string): Problem => ({
  ...advise('connection-lost', { name }),
  changed: false,
  transient: true,
});

export interface ConnectionOptions extends Sender {
  name: string;
  onEvent(event: ManagerEvent): void;
}

export class AgentConnection {
  /** Resolves with the reason, once the connection has ended. */
  readonly ended: Promise<Problem>;
  lastMessageAt = Date.now();
  /** The operation that the agent has left to the next one. */
  handedOver?: Operation;
  private closesWhenIdle = false;
  private end!: (problem: Problem) => void;
  private readonly pendingCalls = new Map<number, (result: unknown) => void>();
  private problem?: Problem;
  private serial = 0;
  private events = 0;
  private unansweredPings = 0;

  constructor(
    private readonly shell: Shell,
    messages: AsyncIterable<unknown>,
    private readonly options: ConnectionOptions,
  ) {
    // Unanswered pings are counted, not timed, so that a laptop's sleep does not look like a dead connection.
    const pingTimer = setInterval(() => {
      this.events = 0;
      if (++this.unansweredPings * PING_EVERY_MS > IDLE_TIMEOUT_MS) this.close();
      else send(shell.stdin, { type: 'ping' });
    }, PING_EVERY_MS).unref();
    this.ended = new Promise((resolve) => {
      this.end = (problem) => {
        if (this.problem) return;
        this.problem = problem;
        clearInterval(pingTimer);
        shell.close();
        for (const resolveCall of this.pendingCalls.values()) resolveCall(undefined);
        resolve(problem);
      };
    });
    this.listen(messages).then(
      () => this.close(),
      (error: unknown) => {
        const failure = error instanceof LineTooLong ? this.badReply(error.message) : error;
        this.close(failure instanceof Failure ? failure.problem : undefined);
      },
    );
  }

  /** Ids in the request and in the reply have the machine's prefix. */
  async call<M extends RemoteMethod>(method: M, request: RequestOf<M>): Promise<ReplyOf<M>>;
  async call(method: RemoteMethod, request: object): Promise<Result<unknown>>;
  async call(method: RemoteMethod, request: { id?: string; bots?: string[] }): Promise<Result<unknown>> {
    const { reach, reply } = METHODS[method];
    const refuse = (problem: Problem) => ({ ok: false as const, problem });
    if (reach !== 'anywhere')
      return refuse({ ...advise('bad-request', { detail: 'it is for this computer only' }), changed: false });
    if (this.problem) return refuse(this.problem);
    const serial = ++this.serial;
    const own = {
      id: request.id && this.stripMachineId(request.id),
      bots: request.bots?.map((id) => this.stripMachineId(id)),
    };
    const result = await new Promise((resolve) => {
      this.pendingCalls.set(serial, resolve);
      send(this.shell.stdin, { type: 'call', serial, method, request: { ...request, ...own } });
    });
    this.pendingCalls.delete(serial);
    if (result === undefined && this.problem) return refuse(this.problem);
    if (this.closesWhenIdle) this.closeWhenIdle();
    try {
      return this.parse(resultOf<unknown>(reply), result);
    } catch (error) {
      return refuse(toProblem(error));
    }
  }

  watch(): void {
    send(this.shell.stdin, { type: 'watch' });
  }

  close(problem = connectionLost(this.options.name)): void {
    this.end(problem);
  }

  closeWhenIdle(): void {
    this.closesWhenIdle = true;
    if (this.pendingCalls.size === 0) this.close();
  }

  private stripMachineId(id: string): string {
    return id.slice(id.indexOf(':') + 1);
  }

  private badReply(detail: string): Failure {
    return new Failure(advise('bad-reply', { name: this.options.name, detail }));
  }

  private parse<T>(schema: Schema<T>, input: unknown): T {
    const parsed = v.safeParse(schema, input, { abortEarly: true });
    if (parsed.success) return localize(schema, parsed.output, this.options);
    throw this.badReply(v.getDotPath(parsed.issues[0])?.slice(0, 80) ?? 'not a message');
  }

  private async listen(messages: AsyncIterable<unknown>): Promise<void> {
    for await (const json of messages) {
      if (this.problem) return;
      const message = this.parse(FromAgent, json);
      this.lastMessageAt = Date.now();
      this.unansweredPings = 0;
      const resolveCall = message.type === 'reply' && this.pendingCalls.get(message.serial);
      if (resolveCall) resolveCall(message.result);
      else if (++this.events > MAX_EVENTS) throw this.badReply('too many messages');
      if (message.type !== 'event') continue;
      const event = this.parse(ManagerEvent, message.event);
      if (event.type === 'handed-over') this.handedOver = event.operation;
      this.options.onEvent(event);
    }
  }
}
