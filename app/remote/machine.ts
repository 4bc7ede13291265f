// The manager in one other place: its connection, which reconnects in the background, and its last scan.
import { isDeepStrictEqual } from 'node:util';
import { sleep } from '../common/process';
import { createRescanQueue } from '../common/rescan';
import type { Sender } from '../common/schema';
import { Failure, toProblem } from '../manager/advice';
import type {
  Actor,
  Bot,
  Machine,
  ManagerEvent,
  Operation,
  Problem,
  ReplyOf,
  RequestOf,
  Result,
  Scan,
} from '../manager/api';
import type { Scope } from '../manager/context';
import { connectionLost, AgentConnection, type RemoteMethod } from './connection';
import { followHandOver, mayHandOver } from './hand-over';
import type { Launch } from './transport/shell';
import { awaitAgent, type CommandBundle } from './transport/start';

const RETRY_AFTER_MS = [1_000, 2_000, 5_000, 15_000, 30_000, 60_000];
/** While a container restarts, it cannot be entered for a moment. */
const RESTART_RETRY = { times: 30, afterMs: 500, codes: ['connection-lost', 'cannot-start-there'] };

export interface MachineSpec
  extends
    Pick<Machine, 'id' | 'kind' | 'name' | 'within' | 'address' | 'lastSeen'>,
    Pick<Sender, 'outsidePath'> {
  scope: Scope;
  launch: Launch;
}

export interface MachineDeps {
  commandBundle: CommandBundle;
  actor: Actor;
  /** Whether each manager is to report changes as they happen. */
  isWatching: boolean;
  emit(event: ManagerEvent): void;
  /** The machine has answered, at this time. */
  saveLastSeen(id: string, at: number): void;
}

export class RemoteMachine {
  /** Null unless it is online. */
  scan: Scan | null = null;
  /** Why it is offline. */
  problem: Problem | null = null;
  isClosed = false;
  private connection?: AgentConnection;
  private lastSeen: number | null;
  private wasBusy = false;
  private connecting?: Promise<void>;
  private failures = 0;
  private retry?: NodeJS.Timeout;
  /** How many changes the machine has reported, and how many of them the latest scan covers. */
  private changes = 0;
  private changesScanned = 0;
  /** Resolves once a scan that began after the call is in `scan`, or has failed. */
  readonly rescan = createRescanQueue((bots) => this.scanNow(bots));
  private scanOfLastChange = Promise.resolve();

  constructor(
    readonly spec: MachineSpec,
    private readonly deps: MachineDeps,
  ) {
    this.lastSeen = spec.lastSeen;
  }

  /** With the server or distro that it is on. */
  get fullName(): string {
    const { name, within } = this.spec;
    return within === null ? name : `${name} · ${within}`;
  }

  /** An operation is restarting this container, which ends our connection, and does not make it offline. */
  get isRestarting(): boolean {
    const isAtRestart = ({ operation }: Bot) =>
      operation?.outcome === null && operation.begun.includes('restart');
    return this.spec.kind === 'docker' && (this.scan?.bots.some(isAtRestart) ?? false);
  }

  describe(): Machine {
    const { id, kind, name, within, address } = this.spec;
    const { scan, problem, wasBusy } = this;
    const state = scan ? 'online' : problem ? 'offline' : 'connecting';
    return {
      id,
      kind,
      name,
      within,
      address,
      state,
      lastSeen: scan ? null : this.lastSeen,
      problem,
      wasBusy,
    };
  }

  /** Resolves once it is online, and rejects with the reason if it cannot connect. */
  connect(): Promise<void> {
    return this.connection ? Promise.resolve() : this.reconnect();
  }

  /** Starts another agent, as for a container that has started or stopped. */
  reconnect(): Promise<void> {
    this.connecting ??= this.open().finally(() => {
      this.connecting = undefined;
    });
    return this.connecting;
  }

  /** In the background, connects for the first time or scans again. */
  refresh(): void {
    if (this.scan) void this.rescan();
    else if (!this.problem) this.connect().catch(() => {});
  }

  async call<M extends RemoteMethod>(method: M, request: RequestOf<M>): Promise<ReplyOf<M>>;
  async call(method: RemoteMethod, request: object): Promise<Result<unknown>>;
  async call(method: RemoteMethod, request: object): Promise<Result<unknown>> {
    while (!this.connection && this.isRestarting && !this.isClosed) await sleep(RESTART_RETRY.afterMs);
    const { connection, changes } = this;
    if (!connection) return { ok: false, problem: this.problem ?? connectionLost(this.fullName) };
    const result = await connection.call(method, request);
    if (result.ok && connection.handedOver && mayHandOver(method)) {
      // The agent ends with its connection, and the restart then begins.
      connection.close();
      const call = { method, request, value: result.value };
      return followHandOver(this, connection.handedOver, call, (event) => this.deps.emit(event));
    }
    // The caller scans next, and that scan must include the changes that this call made.
    if (this.changes !== changes) await this.scanOfLastChange;
    return result;
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.retry);
    if (!this.connection) return;
    this.deps.saveLastSeen(this.spec.id, this.connection.lastMessageAt);
    this.connection.close();
  }

  private async open(): Promise<void> {
    const { id, scope, launch, outsidePath } = this.spec;
    const { commandBundle, actor, isWatching } = this.deps;
    const name = this.fullName;
    clearTimeout(this.retry);
    let connection: AgentConnection | undefined;
    try {
      const shell = await launch(await commandBundle.script(scope, actor));
      connection = new AgentConnection(shell, await awaitAgent(shell, name, commandBundle), {
        name,
        machineId: id || null,
        outsidePath,
        onEvent: (event) => this.onEvent(event),
      });
      if (isWatching) connection.watch();
      const first = await connection.call('scan', {});
      if (!first.ok) throw new Failure(first.problem);
      if (this.isClosed) return connection.close();
      this.goOnline(connection, first.value);
    } catch (error) {
      connection?.close();
      if (!this.connection) this.goOffline(toProblem(error));
      throw error;
    }
  }

  private goOnline(connection: AgentConnection, scan: Scan): void {
    this.connection?.closeWhenIdle();
    this.connection = connection;
    this.scan = scan;
    this.problem = null;
    this.wasBusy = false;
    this.failures = 0;
    this.deps.saveLastSeen(this.spec.id, connection.lastMessageAt);
    this.emitChanged();
    void connection.ended.then((problem) => {
      if (this.connection !== connection) return;
      this.wasBusy = this.scan?.bots.some(({ operation }) => operation && !operation.outcome) ?? false;
      if (!this.isClosed) {
        this.lastSeen = connection.lastMessageAt;
        this.deps.saveLastSeen(this.spec.id, this.lastSeen);
      }
      this.goOffline(problem);
    });
  }

  /** Only transient failures are retried. Retrying a refused password could lock the account out. */
  private goOffline(problem: Problem): void {
    const { times, afterMs, codes } = RESTART_RETRY;
    const isExpected = this.isRestarting && this.failures < times && codes.includes(problem.code);
    const isNew = !isExpected && !isDeepStrictEqual(problem, this.problem);
    this.connection = undefined;
    if (!isExpected) [this.scan, this.problem] = [null, problem];
    if (this.isClosed) return;
    if (isNew) this.emitChanged();
    if (!problem.transient) return;
    const pause = RETRY_AFTER_MS[Math.min(this.failures++, RETRY_AFTER_MS.length - 1)];
    this.retry = setTimeout(() => void this.connect().catch(() => {}), isExpected ? afterMs : pause).unref();
  }

  private emitChanged(): void {
    const bots = this.scan?.bots.map(({ id }) => id) ?? [];
    this.deps.emit({ type: 'changed', bots: [`${this.spec.id}:`, ...bots] });
  }

  private onEvent(event: ManagerEvent): void {
    if (event.type === 'changed') return this.onChanged(event.bots);
    if (event.type === 'step') return this.deps.emit(event);
    // What concerns no bot would pass for an event of this computer's.
    if (event.type !== 'operation' || event.operation.botId === null) return;
    this.updateOperation(event.operation);
    this.deps.emit(event);
  }

  private updateOperation(operation: Operation): void {
    if (!this.scan) return;
    const bots = this.scan.bots.map((bot) => (bot.id === operation.botId ? { ...bot, operation } : bot));
    this.scan = { ...this.scan, bots };
  }

  private onChanged(bots?: string[]): void {
    this.changes += 1;
    this.scanOfLastChange = this.rescan(bots);
  }

  private async scanNow(bots?: string[]): Promise<void> {
    const hasChanged = this.changes !== this.changesScanned;
    this.changesScanned = this.changes;
    await this.connecting?.catch(() => {});
    const { connection } = this;
    const result = await connection?.call('scan', bots ? { bots } : {});
    if (!result || connection !== this.connection) return;
    if (!result.ok) return connection?.close(result.problem);
    const differs = !isDeepStrictEqual(result.value, this.scan);
    this.scan = result.value;
    if (differs || hasChanged) this.emitChanged();
  }
}
