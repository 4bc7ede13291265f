// What one turn leaves in the log and in the proof of life. Never message text, never a secret.
import type { Failure } from './refusals';

/** What outlasts a turn, for one Feishu account. */
export interface AccountState {
  id: string;
  /** Until then no card is tried, and turns are left to the plugin. */
  pausedUntil: number;
  /** The refusal of the whole app that has been logged, so that later turns do not repeat it. */
  loggedCode?: number;
}

export interface JournalSinks {
  log?: (line: string) => void;
  error?: (line: string) => void;
  recordTurn(account: string, calls: number, refusedCode?: number): void;
}

const PAUSE_MS = 300_000;
const CAUSES: Record<number, string> = {
  99991403: 'the monthly API quota is used up',
  99991672: 'the app lacks the scope cardkit:card:write',
};

/** An error's own message may quote the text that it was about, so only its kind and place are given. */
export const describeFault = (error: unknown): string =>
  error instanceof Error
    ? `${error.name} ${/^\s+(at .*)$/m.exec(error.stack ?? '')?.[1] ?? ''}`
    : typeof error;

export class Journal {
  private calls = { card: 0, message: 0, reaction: 0 };
  private refusedCode?: number;
  private readonly said = new Set<string>();

  constructor(
    private readonly account: AccountState,
    private readonly sinks: JournalSinks,
  ) {}

  count(url: string): void {
    if (url.includes('/cardkit/')) this.calls.card++;
    else if (url.includes('/reactions')) this.calls.reaction++;
    else if (url.includes('/im/')) this.calls.message++;
  }

  /** Feishu's refusal made us give something up. `consequence` says what. */
  refused(consequence: string, { trouble, code }: Failure): void {
    if (trouble !== 'transient') this.refusedCode = code;
    if (trouble === 'denied' || trouble === 'quota') {
      this.account.pausedUntil = Date.now() + PAUSE_MS;
      if (this.account.loggedCode === code) return;
      this.account.loggedCode = code;
    }
    const cause = CAUSES[code] ? `: ${CAUSES[code]}` : '';
    this.once(consequence, code === 0 ? 'no response from Feishu' : `code ${code}${cause}`);
  }

  /** Our own code threw. */
  fault(error: unknown): void {
    this.once('internal error, the reply is not affected', describeFault(error));
  }

  /** Logs the calls made since the last report, if there were any. */
  report(): void {
    const { card, message, reaction } = this.calls;
    const total = card + message + reaction;
    if (total === 0) return;
    this.say('log', `turn api calls: total=${total} card=${card} message=${message} reaction=${reaction}`);
    this.sinks.recordTurn(this.account.id, total, this.refusedCode);
    if (this.refusedCode === undefined) this.account.loggedCode = undefined;
    this.calls = { card: 0, message: 0, reaction: 0 };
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
