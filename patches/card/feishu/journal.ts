// What one turn leaves in the log and in the patch report. Never message text, never a secret.
import { SCOPE_MISSING } from '../contract/feishu-codes';
import type { Delivery, TurnReport } from '../contract/patch-report';
import type { DayCounts, Miss, MissReason } from '../contract/usage';
import type { Failure } from './refusals';

/** What outlasts a turn, for one Feishu account. */
export interface AccountState {
  id: string;
  /** The refusal of the whole app that has been logged, so that later turns do not repeat it. */
  loggedCode?: number;
}

export interface JournalSinks {
  log?: (line: string) => void;
  error?: (line: string) => void;
  recordTurn(report: TurnReport): void;
  recordUsage(counts: Partial<DayCounts>): void;
}

/** The calls of each count. A `redelivery` finishes a turn that has been counted, and a `task` is no turn. */
export type JournalKind = 'turn' | 'redelivery' | 'task';

/** A crash leaves about this many of a turn's calls uncounted. */
const CALLS_PER_RECORD = 5;

const isAboutTheApp = (failure?: Failure) => failure?.trouble === 'denied' || failure?.trouble === 'quota';

function describeFailure({ trouble, code, scopes = [] }: Failure): string {
  if (code === 0) return 'no response from Feishu';
  if (trouble === 'quota') return `code ${code}: the monthly API quota is used up`;
  if (trouble === 'audit') return `code ${code}: the text did not pass Feishu's content check`;
  return scopes.length > 0 ? `code ${code}: the app lacks the scope ${scopes.join(' or ')}` : `code ${code}`;
}

type Cause = Pick<Miss, 'reason' | 'code'>;

const REASON_FOR: Partial<Record<Failure['trouble'], MissReason>> = {
  transient: 'no-answer',
  denied: 'denied',
  quota: 'quota',
  audit: 'audit',
  token: 'token',
};

const causeOf = ({ trouble, code }: Failure): Cause => ({
  reason: code === SCOPE_MISSING ? 'scope' : (REASON_FOR[trouble] ?? 'rejected'),
  ...(code !== 0 && { code }),
});

/** An error's own message may quote the text that it was about, so only its kind and place are given. */
export const describeFault = (error: unknown): string =>
  error instanceof Error
    ? `${error.name} ${/^\s+(at .*)$/m.exec(error.stack ?? '')?.[1] ?? ''}`
    : typeof error;

export class Journal {
  private calls = { card: 0, message: 0, reaction: 0 };
  /** Metered calls that are not in the day's counts yet. Below 0 if one that is there proved unmetered. */
  private unrecordedCalls = 0;
  private isTurnRecorded = false;
  private isTransferred = false;
  private readonly startedAt = Date.now();
  private refusal?: Failure;
  private delivery?: Delivery;
  private lastCause: Cause = { reason: 'unknown' };
  /** Of a `delivery` other than `card`. */
  private cause?: Cause;
  /** How the turn stood at the last report. */
  private reported?: { delivery?: Delivery };
  private readonly said = new Set<string>();

  constructor(
    private readonly account: AccountState,
    private readonly sinks: JournalSinks,
    private readonly kind: JournalKind = 'turn',
  ) {}

  count(url: string): void {
    if (this.unrecordedCalls >= CALLS_PER_RECORD) this.sinks.recordUsage(this.takeCounts());
    if (url.includes('/cardkit/')) this.calls.card++;
    else if (url.includes('/reactions')) this.calls.reaction++;
    else if (url.includes('/im/')) this.calls.message++;
    else return;
    this.unrecordedCalls++;
  }

  /** The last call failed with 4xx or 5xx, or got no response, so the quota does not count it. */
  unmetered(): void {
    this.unrecordedCalls--;
  }

  /** Feishu's refusal made us give something up. `consequence` says what. */
  refused(consequence: string, failure: Failure): void {
    this.lastCause = causeOf(failure);
    const outranks = isAboutTheApp(failure) || !isAboutTheApp(this.refusal);
    if (failure.trouble !== 'transient' && outranks) this.refusal = failure;
    if (isAboutTheApp(failure)) {
      if (this.account.loggedCode === failure.code) return;
      this.account.loggedCode = failure.code;
    }
    this.once(consequence, describeFailure(failure));
  }

  /** Feishu is failing the card's last writes. If they are given up, this is why. */
  failing(failure: Failure): void {
    this.lastCause = causeOf(failure);
  }

  /** For the log alone: a refusal that cost the reader no text, and says nothing of whether cards work. */
  mention(consequence: string, failure: Failure): void {
    this.once(consequence, describeFailure(failure));
  }

  /** The first cause is the one that is counted: later refusals follow from it. */
  fellShort(delivery: Exclude<Delivery, 'card'>, cause = this.lastCause): void {
    if (this.delivery === 'failed' || this.delivery === delivery) return;
    this.delivery = delivery;
    this.cause = cause;
  }

  /** A reply that was on disk has been given up. */
  dropped(reason: MissReason, why: string): void {
    this.once('a reply that was still owed is lost', why);
    this.fellShort('failed', { reason });
  }

  /** A later try has the rest of the reply, so the turn does not show that cards work. */
  transferred(): void {
    this.isTransferred = true;
    if (this.kind !== 'redelivery') this.once('the reply has not arrived yet', 'it is left to a later try');
  }

  /** Our own code threw. */
  fault(error: unknown): void {
    this.once('internal error, the reply is not affected', describeFault(error));
  }

  /** Logs the calls made since the last report, if there were any. */
  report(): void {
    const { card, message, reaction } = this.calls;
    const total = card + message + reaction;
    if (total === 0 && this.delivery === this.reported?.delivery) return;
    this.say('log', `turn api calls: total=${total} card=${card} message=${message} reaction=${reaction}`);
    if (card > 0 && !this.isTransferred) this.delivery ??= 'card';
    const { startedAt, delivery, refusal } = this;
    const counts = { ...this.takeCounts(), ...this.newMiss() };
    this.sinks.recordTurn({ account: this.account.id, startedAt, calls: total, delivery, refusal, counts });
    if (delivery === 'card' && !refusal) this.account.loggedCode = undefined;
    this.calls = { card: 0, message: 0, reaction: 0 };
    this.reported = { delivery };
  }

  private newMiss(): Partial<DayCounts> {
    const { delivery: result, cause } = this;
    if (!cause || !result || result === 'card') return {};
    if (this.kind === 'task' || result === this.reported?.delivery) return {};
    return { [result === 'failed' ? 'failures' : 'fallbacks']: 1, misses: [{ result, ...cause, count: 1 }] };
  }

  private takeCounts(): Partial<DayCounts> {
    const turns = Number(this.kind === 'turn' && !this.isTurnRecorded);
    const calls = Math.max(0, this.unrecordedCalls);
    this.isTurnRecorded = true;
    this.unrecordedCalls -= calls;
    return { turns, calls };
  }

  private once(what: string, why: string): void {
    if (!this.said.has(what)) this.say('error', `${what} (${why})`);
    this.said.add(what);
  }

  private say(level: 'log' | 'error', line: string): void {
    try {
      this.sinks[level]?.(`feishu[${this.account.id}]: feishu-patch: ${line}`);
    } catch {
      // There is nowhere left to report this.
    }
  }
}
