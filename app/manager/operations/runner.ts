// Runs operations. One on a bot holds that bot's lock, and keeps a record on its disk that any manager can show.
import { ignore, uniqueSuffix } from '../../engine/durable';
import type { Lock } from '../../engine/lock';
import { advise, Failure, toProblem } from '../advice';
import type { Operation, OperationCommand, OperationOutcome } from '../api';
import type { Context } from '../context';
import { refresh, type FoundBot } from '../discovery/bots';
import { statusOfBot } from '../status/bot';
import { endingOf } from '../status/operation';
import {
  deleteEmptyFolders,
  hasCommand,
  readRecord,
  saveCommand,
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

type Settled<Reply> = { outcome: OperationOutcome; reply: () => Reply };

/** Never rejects: `reply` returns the work's value, or throws its failure. */
async function settle<Reply>(running: RunningOperation, spec: OperationSpec<Reply>): Promise<Settled<Reply>> {
  try {
    const reply = await spec.work(running.context);
    return { outcome: spec.outcomeOf?.(reply) ?? {}, reply: () => reply };
  } catch (error) {
    const failed = toProblem(error);
    const problem = { ...failed, subject: { ...failed.subject, bot: running.state.botId ?? undefined } };
    function reply(): never {
      throw new Failure(problem);
    }
    return { outcome: { problem }, reply };
  }
}

/** Such an operation does not displace the record of the one before it, which may say why the card is off. */
function foundNothingToDo({ outcome, begun, request }: Operation): boolean {
  if (request.unattended) return begun.length === 0;
  const hasResult = outcome?.problem ?? outcome?.advice ?? outcome?.removal ?? outcome?.fix;
  return !hasResult && begun.every((step) => step === 'check');
}

/** Passes on the commands of other processes. Returns the function that stops it. */
function pollCommands(dataDir: string, lock: Lock, running: RunningOperation): () => void {
  const timer = setInterval(() => {
    if (hasCommand(dataDir, lock.id, 'now')) running.obey('now');
    if (hasCommand(dataDir, lock.id, 'cancel') || !lock.isHeld()) running.obey('cancel');
  }, COMMAND_POLL_MS).unref();
  return () => clearInterval(timer);
}

export class Runner {
  /**
   * The records that are on no disk, by bot: of an operation that runs here, of one that left no trace, and under
   * null of the one that belongs to no bot.
   */
  readonly unsaved = new Map<string | null, OperationRecord>();
  private readonly running = new Map<string | null, RunningOperation>();
  private readonly replies = new Map<string, Promise<unknown>>();

  constructor(private readonly context: Context) {}

  /** `cancelled` ends the wait for the bot's lock. */
  runOnBot<Reply>(bot: FoundBot, spec: OperationSpec<Reply>, cancelled?: AbortSignal): Promise<Reply> {
    return this.joinOrStart(spec, async () => {
      const lock = await lockBot(bot.dataDir, { unattended: spec.request.unattended, cancelled });
      const reply = await this.runLocked(bot, spec, lock).finally(async () => {
        await lock?.release();
        await deleteEmptyFolders(bot.dataDir);
      });
      return reply();
    });
  }

  /** For what belongs to no one bot. It is this process's alone. */
  runOnApp<Reply>(spec: OperationSpec<Reply>): Promise<Reply> {
    return this.joinOrStart(spec, async () => {
      if (this.running.has(null)) throw new Failure(advise('busy'));
      const running = this.start(uniqueSuffix(), null, spec);
      const { outcome, reply } = await settle(running, spec);
      this.running.delete(null);
      this.unsaved.set(null, { operation: running.finish(outcome), ended: endingOf(outcome) });
      running.announce();
      return reply();
    });
  }

  /** A dry run writes nothing, so it takes no lock, and nobody else is told of it. */
  async dryRun<Reply>({ id: botId }: FoundBot, spec: OperationSpec<Reply>): Promise<Reply> {
    const { kind, request } = spec;
    const running = new RunningOperation({ ...this.context, emit: ignore }, { id: '', botId, kind, request });
    return (await settle(running, spec)).reply();
  }

  /** Gives a command to the bot's operation, whichever process runs it. `dataDir` is needed to reach another. */
  async control(botId: string | null, command: OperationCommand, dataDir?: string): Promise<void> {
    const running = this.running.get(botId);
    if (running) return command === 'dismiss' ? undefined : running.obey(command);
    if (command === 'dismiss') this.unsaved.delete(botId);
    const stored = dataDir === undefined ? null : readRecord(dataDir);
    if (dataDir && stored) await saveCommand(dataDir, stored.operation.id, command);
  }

  /** The same request again, as from a double click or a second tab, joins the one that is under way. */
  private joinOrStart<Reply>(spec: OperationSpec<Reply>, start: () => Promise<Reply>): Promise<Reply> {
    const key = JSON.stringify([spec.kind, spec.request]);
    const reply = this.replies.get(key) ?? start().finally(() => this.replies.delete(key));
    this.replies.set(key, reply);
    return reply as Promise<Reply>;
  }

  private start(id: string, botId: string | null, spec: OperationSpec<unknown>, writer?: RecordWriter) {
    const keep = (operation: Operation) => {
      this.unsaved.set(botId, { operation, ended: null });
      void writer?.save({ operation, ended: null });
    };
    const running = new RunningOperation(
      this.context,
      { id, botId, kind: spec.kind, request: spec.request },
      keep,
    );
    this.running.set(botId, running);
    keep(running.state);
    running.announce();
    return running;
  }

  private async runLocked<Reply>(bot: FoundBot, spec: OperationSpec<Reply>, lock: Lock | null) {
    const { dataDir } = bot;
    const previous = lock && readRecord(dataDir);
    if (previous && !previous.ended) await logInterrupted(dataDir, previous.operation);

    const writer = new RecordWriter(dataDir, lock);
    const running = this.start(lock?.id ?? uniqueSuffix(), bot.id, spec, writer);
    const stopPolling = lock && pollCommands(dataDir, lock, running);
    // On disk before anything is changed, so that a kill at any later moment shows.
    await writer.flush();
    const { outcome, reply } = await settle(running, spec);
    stopPolling?.();

    if (outcome.problem) await logFailure(bot, running.state, outcome.problem);
    const status = await refresh(this.context, bot)
      .then((now) => now && statusOfBot(this.context, now))
      .catch(() => undefined);
    const record = { operation: running.finish(outcome), ended: endingOf(outcome, status) };
    const isIdle = foundNothingToDo(running.state);
    const isSaved = await writer.finish(isIdle ? (previous?.ended ? previous : null) : record);
    if (isSaved || isIdle) this.unsaved.delete(bot.id);
    else this.unsaved.set(bot.id, record);
    this.running.delete(bot.id);
    running.announce();
    return reply;
  }
}
