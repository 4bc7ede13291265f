// What Feishu's error codes mean for us.

export type Trouble =
  /** Worth trying again. The call may or may not have taken effect. */
  | 'transient'
  | 'token'
  /** The card's ten minutes of streaming are over. */
  | 'expired'
  /** An element that we add is there already. */
  | 'duplicate'
  /** An image key or a mentioned user does not exist. */
  | 'markup'
  /** The message that we reply to, or recall, is not there. */
  | 'no-target'
  /** The card is not there. */
  | 'gone'
  /** The app may not make this call. */
  | 'denied'
  | 'quota'
  | 'rejected';

export interface Failure {
  ok: false;
  trouble: Trouble;
  /** Feishu's code, else the HTTP status, else 0 for no response. */
  code: number;
  /** How long Feishu asked us to wait. */
  waitMs?: number;
}

const CODES: [Trouble, number[]][] = [
  ['quota', [99991403]],
  ['token', [99991663, 99991664, 99991665]],
  ['denied', [99991401, 99991661, 99991662, 99991671, 99991672]],
  ['expired', [200850, 200510, 300309]],
  ['gone', [200740, 200750, 300311]],
  ['no-target', [99992354, 230011, 230110, 231003]],
  // Rate limits; internal errors; a click in progress; a sequence or uuid used up by an earlier try.
  ['transient', [99991400, 230020, 11232, 11233, 11247]],
  ['transient', [1663, 2200, 300000, 300120, 300308, 230049, 200810, 200770, 300317]],
];

/** Some codes only wrap another, which is named in the message. */
const INNER: [Trouble, RegExp][] = [
  ['markup', /\b(?:100290|200570)\b/],
  ['duplicate', /\b300301\b|duplicate/i],
  ['transient', /card action is lock/i],
];

export function diagnose(code: number | undefined, message = '', status = 200): Trouble {
  if (code === undefined) return status >= 400 && status < 500 && !isBusy(status) ? 'rejected' : 'transient';
  return (
    CODES.find(([, codes]) => codes.includes(code))?.[0] ??
    INNER.find(([, pattern]) => pattern.test(`${code} ${message}`))?.[0] ??
    (isBusy(status) ? 'transient' : 'rejected')
  );
}

const isBusy = (status: number) => status === 408 || status === 429 || status >= 500;

/** Feishu would not take what was sent, and may take it in a plainer form. */
export const isRefusal = (trouble: Trouble): boolean => trouble === 'markup' || trouble === 'rejected';

export const MAX_TRIES = 5;
const MAX_WAIT_MS = 60_000;

/** The wait after `tries` failures in a row. */
export const backoffMs = (tries: number, { waitMs = 0 }: Failure): number =>
  Math.min(MAX_WAIT_MS, Math.max(waitMs, 250 * 2 ** tries));

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Repeats a call that is safe to repeat, while its trouble is transient. */
export async function persist<T extends { ok: true }>(
  attempt: () => Promise<T | Failure>,
): Promise<T | Failure> {
  for (let tries = 1; ; tries++) {
    const result = await attempt();
    if (result.ok || result.trouble !== 'transient' || tries === MAX_TRIES) return result;
    await sleep(backoffMs(tries, result));
  }
}
