// Owns the operations: one at a time for each bot, with its steps, its outcome and its failure's line in the log.
import { isDeepStrictEqual } from 'node:util';
import { advise, Failure, toProblem } from '../advice';
import type {
  AdviceCode,
  Operation,
  OperationOutcome,
  OperationStep,
  OperationCommand,
  Problem,
} from '../api';
import type { Context } from '../context';
import type { BotStatus } from '../status/bot';

/** What an operation is given. */
export interface OperationContext extends Context {
  beginStep: (step: OperationStep) => void;
  /** Says which steps are to come. */
  planSteps(...steps: OperationStep[]): void;
  /** The user has cancelled. A write that has begun is finished all the same. */
  cancelled: AbortSignal;
  /** The user does not want to wait for the bot to be idle, or for the answers that it owes. */
  skipWait: AbortSignal;
}

export interface Task<Reply> extends Pick<Operation, 'botId' | 'kind'> {
  request: { id?: string };
  work(job: OperationContext): Promise<Reply>;
  outcomeOf?(reply: Reply): OperationOutcome;
  /** `step` is the one that failed. */
  onFailure?(problem: Problem, step: OperationStep | undefined): Promise<void>;
  /** How the bot stands, for telling later whether the outcome is still news. */
  status?(): Promise<BotStatus | undefined>;
}

interface Entry {
  operation: Operation;
  reply: Promise<unknown>;
  orders: Record<'cancel' | 'now', AbortController>;
  /** The outcome holds while the bundle has this hash, and while this finding lasts. */
  endedOn?: { at: number; sha256: string | undefined; cause: AdviceCode | undefined };
}

/** An operation that has ended, in a form that another process can take over. */
export type KeptOutcome = Pick<Entry, 'operation' | 'endedOn'>;

const hashOf = ({ bot, installs }: BotStatus) => installs.find(({ id }) => id === bot.installId)?.sha256;
const hasFinding = ({ findings }: BotStatus, code: AdviceCode) =>
  findings.some((found) => found.code === code);

/** The finding that a failure or a piece of advice is about. What went wrong with a restart is over once none is owed. */
function causeOf({ problem, advice }: OperationOutcome, status: BotStatus): AdviceCode | undefined {
  const code = (problem ?? advice)?.code;
  return code && [code, 'restart-needed' as const].find((candidate) => hasFinding(status, candidate));
}

export class Runner {
  private readonly entries = new Map<string | null, Entry>();
  private serial = 0;

  constructor(private readonly context: Context) {}

  /** The same request again, as from a double click or a second tab, joins the one that runs. */
  run<Reply>(task: Task<Reply>): Promise<Reply> {
    const { botId, kind, request } = task;
    const rivals = [...this.entries.values()].filter(
      ({ operation }) => !operation.outcome && this.clash(operation, task),
    );
    const [rival] = rivals;
    if (rival) {
      const isSame = rival.operation.kind === kind && isDeepStrictEqual(rival.operation.request, request);
      return isSame ? (rival.reply as Promise<Reply>) : Promise.reject(new Failure(advise('busy')));
    }
    const operation = { serial: ++this.serial, botId, kind, request, plan: [], begun: [], outcome: null };
    const orders = { cancel: new AbortController(), now: new AbortController() };
    const entry: Entry = { operation, orders, reply: Promise.resolve() };
    this.entries.set(botId, entry);
    return (entry.reply = this.carryOut(entry, task));
  }

  controlOperation(botId: string | null, command: OperationCommand): void {
    const entry = this.entries.get(botId);
    if (command !== 'dismiss') entry?.orders[command].abort();
    else if (entry?.operation.outcome) this.entries.delete(botId);
  }

  outcomes(): KeptOutcome[] {
    return [...this.entries.values()].flatMap(({ operation, endedOn }) =>
      endedOn ? { operation, endedOn: { ...endedOn, at: 0 } } : [],
    );
  }

  takeOver(outcomes: KeptOutcome[]): void {
    const orders = { cancel: new AbortController(), now: new AbortController() };
    for (const kept of outcomes) {
      this.entries.set(kept.operation.botId, { ...kept, orders, reply: Promise.resolve() });
      this.serial = Math.max(this.serial, kept.operation.serial);
    }
  }

  /** The operation that belongs to no one bot. */
  general(): Operation | null {
    return this.entries.get(null)?.operation ?? null;
  }

  /** The bot's operation, unless it has ended and the facts have moved on since. */
  newsOf(status: BotStatus): Operation | null {
    const { operation = null, endedOn } = this.entries.get(status.bot.id) ?? {};
    if (!endedOn || status.readAt < endedOn.at) return operation;
    if (endedOn.sha256 === hashOf(status) && (!endedOn.cause || hasFinding(status, endedOn.cause)))
      return operation;
    this.entries.delete(status.bot.id);
    return null;
  }

  /** Removing everything touches every bot. */
  private clash(...pair: [Pick<Operation, 'botId' | 'kind'>, Pick<Operation, 'botId' | 'kind'>]): boolean {
    return (
      pair[0].botId === pair[1].botId || pair.some(({ botId, kind }) => botId === null && kind === 'remove')
    );
  }

  private update(entry: Entry, change: Partial<Operation>): void {
    entry.operation = { ...entry.operation, ...change };
    this.context.emit({ type: 'operation', operation: entry.operation });
  }

  private async carryOut<Reply>(entry: Entry, task: Task<Reply>): Promise<Reply> {
    const job: OperationContext = {
      ...this.context,
      cancelled: entry.orders.cancel.signal,
      skipWait: entry.orders.now.signal,
      planSteps: (...steps) =>
        this.update(entry, { plan: [...new Set([...entry.operation.plan, ...steps])] }),
      beginStep: (step) => {
        if (!entry.operation.begun.includes(step))
          this.update(entry, { begun: [...entry.operation.begun, step] });
        this.context.emit({ type: 'step', id: task.request.id ?? null, step });
      },
    };
    this.update(entry, {});
    let outcome: OperationOutcome = {};
    try {
      const reply = await task.work(job);
      outcome = task.outcomeOf?.(reply) ?? {};
      return reply;
    } catch (error) {
      const failed = toProblem(error);
      const problem = { ...failed, subject: { ...failed.subject, bot: task.botId ?? undefined } };
      outcome = { problem };
      await task.onFailure?.(problem, entry.operation.begun.at(-1));
      throw new Failure(problem);
    } finally {
      const status = await task.status?.().catch(() => undefined);
      if (status)
        entry.endedOn = { at: status.readAt, sha256: hashOf(status), cause: causeOf(outcome, status) };
      this.update(entry, { outcome });
    }
  }
}

/** A safe point at which to stop. */
export function stopIfCancelled({ cancelled }: OperationContext): void {
  if (cancelled.aborted) throw new Failure(advise('cancelled'));
}
