// Runs operations. One on a bot holds that bot's lock, and keeps a record on its disk that any manager can show.
import { ignore, uniqueSuffix } from '../../engine/durable';
import type { Lock } from '../../engine/lock';
import { advise, Failure, toProblem } from '../advice';
import type { Operation, OperationCommand, OperationOutcome } from '../api';
import type { Context } from '../context';
import { refresh, type FoundBot } from '../discovery/bots';
import { statusOfBot } from '../status/bot';
import { snapshotAtEnd } from '../status/operation';
import {
  deleteEmptyFolders,
  hasCommand,
  readRecord,
  saveCommand,
  takeOverBotLock,
  type HandOver,
  type OperationRecord,
} from '../stores/operation';
import { lockBot } from './bot-lock';
import type { OperationContext } from './context';
import { logFailure, logInterrupted } from './log-failure';
import { RecordWriter } from './record-writer';
import { RunningOperation } from './running-operation';

const COMMAND_POLL_MS = 100;

export interface OperationSpec<Reply> extends Pick<Operation, 'kind' | 'request'> {
  work(context: OperationContext): Promise<Reply>;
  outcomeOf?(reply: Reply): OperationOutcome;
}

type Captured<Reply> = { outcome: OperationOutcome; unwrap: () => Reply };

/** Never rejects. `unwrap` returns the work's value, or throws its failure. */
async function runAndCapture<Reply>(
  running: RunningOperation,
  spec: OperationSpec<Reply>,
): Promise<Captured<Reply>> {
  try {
    const reply = await spec.work(running.context);
    return { outcome: spec.outcomeOf?.(reply) ?? {}, unwrap: () => reply };
  } catch (error) {
    const failed = toProblem(error);
    const problem = { ...failed, subject: { ...failed.subject, bot: running.state.botId ?? undefined } };
    function unwrap(): never {
      throw new Failure(problem);
    }
    return { outcome: { problem }, unwrap };
  }
}

/** Such an operation does not displace the record of the one before it, which may say why the card is off. */
function foundNothingToDo({ outcome, begun, request }: Operation): boolean {
  if (request.unattended) return begun.length === 0;
  const hasResult = outcome?.problem ?? outcome?.advice ?? outcome?.removal ?? outcome?.fix;
  return !hasResult && begun.every((step) => step === 'check');
}

/** If the previous operation was interrupted, a person's no-op clears its record, and a scheduled no-op keeps it. */
function recordToRestore(previous: OperationRecord | null, { request }: OperationSpec<unknown>) {
  if (!previous || previous.ended) return previous;
  return request.unattended ? { ...previous, isLogged: true } : null;
}

/** Passes on the commands of other processes. Returns the function that stops it. */
function pollCommands(dataDir: string, lock: Lock, running: RunningOperation): () => void {
  const timer = setInterval(() => {
    if (hasCommand(dataDir, lock.id, 'now')) running.handleCommand('now');
    if (hasCommand(dataDir, lock.id, 'cancel') || !lock.isHeld()) running.handleCommand('cancel');
  }, COMMAND_POLL_MS).unref();
  return () => clearInterval(timer);
}

export class Runner {
  /**
   * Records that are held in memory, by bot id: while an operation runs here, and after one whose record could not be
   * saved. The key null is for the operation that belongs to no bot.
   */
  readonly unsaved = new Map<string | null, OperationRecord>();
  private readonly running = new Map<string | null, RunningOperation>();
  private readonly replies = new Map<string, Promise<unknown>>();

  constructor(private readonly context: Context) {}

  /** `cancelled` ends the wait for the bot's lock. */
  runOnBot<Reply>(bot: FoundBot, spec: OperationSpec<Reply>, cancelled?: AbortSignal): Promise<Reply> {
    return this.joinOrStart(spec, async () => {
      const lock = await lockBot(bot.dataDir, { unattended: spec.request.unattended, cancelled });
      return this.runLocked(bot, spec, lock);
    });
  }

  /** Finishes the operation that an earlier manager has handed over, under its id and its lock. */
  async resume(bot: FoundBot, record: OperationRecord, work: OperationSpec<OperationOutcome>['work']) {
    const { id, kind, request } = record.operation;
    const lock = await takeOverBotLock(bot.dataDir, id);
    const spec = { kind, request, work, outcomeOf: (outcome: OperationOutcome) => outcome };
    // A failure is in the record, and nobody here waits for it.
    if (lock) await this.runLocked(bot, spec, lock, record).catch(ignore);
  }

  /** For what belongs to no one bot. It is this process's alone. */
  runOnApp<Reply>(spec: OperationSpec<Reply>): Promise<Reply> {
    return this.joinOrStart(spec, async () => {
      if (this.running.has(null)) throw new Failure(advise('busy'));
      const running = this.start({ id: uniqueSuffix(), botId: null, kind: spec.kind, request: spec.request });
      const { outcome, unwrap } = await runAndCapture(running, spec);
      this.running.delete(null);
      this.unsaved.set(null, { operation: running.finish(outcome), ended: snapshotAtEnd(outcome) });
      running.emitState();
      return unwrap();
    });
  }

  /** A dry run writes nothing, so it takes no lock, and nobody else is told of it. */
  async dryRun<Reply>({ id: botId }: FoundBot, spec: OperationSpec<Reply>): Promise<Reply> {
    const { kind, request } = spec;
    const running = new RunningOperation({ ...this.context, emit: ignore }, { id: '', botId, kind, request });
    return (await runAndCapture(running, spec)).unwrap();
  }

  /** Gives a command to the bot's operation, whichever process runs it. `dataDir` is needed to reach another. */
  async control(
    botId: string | null,
    { command, operationId }: { command: OperationCommand; operationId?: string },
    dataDir?: string,
  ): Promise<void> {
    const isMeant = (operation?: Operation) =>
      operation !== undefined && (operationId ?? operation.id) === operation.id;
    const running = this.running.get(botId);
    if (running) {
      if (command !== 'dismiss' && isMeant(running.state)) running.handleCommand(command);
      return;
    }
    const isUnsaved = isMeant(this.unsaved.get(botId)?.operation);
    if (command === 'dismiss' && isUnsaved) this.unsaved.delete(botId);
    const stored = dataDir === undefined ? undefined : readRecord(dataDir)?.operation;
    if (dataDir && stored && isMeant(stored)) await saveCommand(dataDir, stored.id, command);
  }

  /** The same request again, as from a double click or a second tab, joins the one that is under way. */
  private joinOrStart<Reply>(spec: OperationSpec<Reply>, start: () => Promise<Reply>): Promise<Reply> {
    const key = JSON.stringify([spec.kind, spec.request]);
    const reply = this.replies.get(key) ?? start().finally(() => this.replies.delete(key));
    this.replies.set(key, reply);
    return reply as Promise<Reply>;
  }

  private start(
    about: ConstructorParameters<typeof RunningOperation>[1],
    { writer, lock, inherited }: { writer?: RecordWriter; lock?: Lock | null; inherited?: HandOver } = {},
  ) {
    const save = async (operation: Operation, handOver = inherited) => {
      const record = { operation, ended: null, handOver };
      this.unsaved.set(about.botId, record);
      return (await writer?.save(record)) ?? false;
    };
    const running = new RunningOperation(this.context, about, { save, assertLocked: lock?.assertHeld });
    this.running.set(about.botId, running);
    void save(running.state);
    running.emitState();
    return running;
  }

  private async runLocked<Reply>(
    bot: FoundBot,
    spec: OperationSpec<Reply>,
    lock: Lock | null,
    resumed?: OperationRecord,
  ): Promise<Reply> {
    const unwrap = await this.runAndRecord(bot, spec, lock, resumed).finally(async () => {
      await lock?.release();
      await deleteEmptyFolders(bot.dataDir);
    });
    return unwrap();
  }

  private async runAndRecord<Reply>(
    bot: FoundBot,
    spec: OperationSpec<Reply>,
    lock: Lock | null,
    resumed?: OperationRecord,
  ) {
    const { dataDir } = bot;
    const { kind, request } = spec;
    const previous = lock && !resumed ? readRecord(dataDir) : null;
    if (previous && !previous.ended && !previous.isLogged) await logInterrupted(dataDir, previous.operation);

    const writer = new RecordWriter(dataDir, lock);
    const about = resumed?.operation ?? { id: lock?.id ?? uniqueSuffix(), botId: bot.id, kind, request };
    const running = this.start(about, { writer, lock, inherited: resumed?.handOver });
    const stopPolling = lock && pollCommands(dataDir, lock, running);
    // On disk before anything is changed, so that a kill at any later moment shows.
    await writer.flush();
    const { outcome, unwrap } = await runAndCapture(running, spec);
    stopPolling?.();

    if (lock && running.handedOver && !outcome.problem) {
      const operation = running.state;
      await writer.save({ operation, ended: null, handOver: { ...running.handedOver, outcome } });
      await lock.handOver();
      this.context.emit({ type: 'handed-over', operation });
      return unwrap;
    }
    if (outcome.problem) await logFailure(bot, running.state, outcome.problem);
    const status = await refresh(this.context, bot)
      .then((now) => now && statusOfBot(this.context, now))
      .catch(() => undefined);
    const record = { operation: running.finish(outcome), ended: snapshotAtEnd(outcome, status) };
    const wasNoOp = foundNothingToDo(running.state);
    const isSaved = await writer.finish(wasNoOp ? recordToRestore(previous, spec) : record);
    if (isSaved || wasNoOp) this.unsaved.delete(bot.id);
    else this.unsaved.set(bot.id, record);
    this.running.delete(bot.id);
    running.emitState();
    return unwrap;
  }
}
