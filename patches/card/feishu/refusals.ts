// What Feishu's error codes mean for us.
import { QUOTA_SPENT, SCOPE_MISSING } from '../contract/feishu-codes';
import { ELEMENT_IDS } from '../contract/card-parts';
import { fields, filled, numeric, type Fields } from '../contract/values';

export type Trouble =
  /** Worth trying again. The call may or may not have taken effect. */
  | 'transient'
  | 'token'
  /** The card's ten minutes of streaming are over. */
  | 'expired'
  /** An element that we add is there already. */
  | 'duplicate'
  /** The controls that we replace or delete are not there. */
  | 'deleted'
  /** An image, a link or a mention is not acceptable. */
  | 'markup'
  /** The words did not pass the tenant's content check. */
  | 'audit'
  /** The message that we reply to, or recall, is not there. */
  | 'no-target'
  /** The chat has no threads. */
  | 'no-threads'
  /** The messaging service does not know yet of a card that was just created. */
  | 'unready'
  /** The card has been used for a send, which may or may not have reached the chat. */
  | 'spent'
  /** The card is not there. */
  | 'gone'
  /** The app may not make this call, or may not write to this chat. */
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
  /** The scopes that Feishu said are missing, and its link to grant them. */
  scopes?: string[];
  link?: string;
}

export const NO_RESPONSE: Failure = { ok: false, trouble: 'transient', code: 0 };

const CODES: [Trouble, number[]][] = [
  ['quota', [QUOTA_SPENT]],
  ['token', [99991663, 99991664, 99991665]],
  ['denied', [99991401, 99991661, 99991662, 99991671, SCOPE_MISSING]],
  ['denied', [230002, 230013, 230035, 230053, 232009]],
  ['expired', [200850, 200510, 300309]],
  ['gone', [200740, 200750, 300311]],
  ['no-target', [99992354, 230011, 230019, 230110, 231003]],
  ['no-threads', [230071]],
  ['deleted', [300314, 300121]],
  // Rate limits; internal errors; a click in progress; a sequence or uuid used up by an earlier try.
  ['transient', [99991400, 230020, 11232, 11233, 11247]],
  ['transient', [1663, 2200, 300000, 300120, 300308, 230049, 200810, 200770, 300317]],
];

/** Some codes only wrap another, or stand for several things. These are matched against "code message". */
const INNER: [Trouble, RegExp][] = [
  ['audit', /\b(?:230022|230028)\b/],
  ['unready', /card_?id is invalid/i],
  ['spent', /\b200780\b/],
  ['markup', /\b(?:100290|200570)\b|^230001 (?!.*receive_id)|invalid (?:href|url)|scheme/i],
  ['duplicate', /\b300301\b|duplicate/i],
  ['deleted', new RegExp(`not find.*${ELEMENT_IDS.controls}`)],
  ['transient', /card action is lock/i],
];

const isBusy = (status: number) => status === 408 || status === 429 || status >= 500;

export function diagnose(code: number | undefined, message = '', status = 200): Trouble {
  if (code === undefined) return status >= 400 && status < 500 && !isBusy(status) ? 'rejected' : 'transient';
  return (
    CODES.find(([, codes]) => codes.includes(code))?.[0] ??
    INNER.find(([, pattern]) => pattern.test(`${code} ${message}`))?.[0] ??
    (isBusy(status) ? 'transient' : 'rejected')
  );
}

/** Feishu names these in fields of their own, in its message, or in both. */
function missingScopes({ error, msg }: Fields): Pick<Failure, 'scopes' | 'link'> {
  const each = (list: unknown, key: string) =>
    Array.isArray(list) ? list.flatMap((item) => filled(fields(item)[key]) ?? []) : [];
  const { permission_violations: violations, helps } = fields(error);
  const said = [...each(violations, 'subject'), ...each(helps, 'url'), filled(msg)].join(' ').slice(0, 4000);
  const links = /https:\/\/[\w.:/?&=%,-]*\w/g;
  const scopes = said.replace(links, '').match(/\b[a-z_]+(?::[a-z_.]*[a-z])+/g) ?? [];
  return { scopes: [...new Set(scopes)], link: said.match(links)?.[0] };
}

/** `body` is empty where there was no response. */
export function failureOf(body: Fields, status?: number, headers: Fields = {}): Failure {
  const code = numeric(body.code);
  return {
    ok: false,
    trouble: diagnose(code, filled(body.msg), status),
    code: code ?? status ?? 0,
    waitMs: 1000 * (Number(headers['x-ogw-ratelimit-reset'] ?? headers['retry-after']) || 0),
    ...(code === SCOPE_MISSING && missingScopes(body)),
  };
}

/** No other message would fare better: Feishu cannot be reached, or refuses the app itself. */
export const stopsEverything = ({ trouble }: Failure): boolean =>
  ['transient', 'token', 'denied', 'quota'].includes(trouble);

const MAX_ASKED_MS = 60_000;

/** The wait after `tries` failures in a row. Its jitter keeps many turns from coming back together. */
export const backoffMs = (tries: number, { waitMs = 0 }: Failure, mostMs = MAX_ASKED_MS): number =>
  Math.max(Math.min(waitMs, MAX_ASKED_MS), Math.min(mostMs, 250 * 2 ** tries) * (1 - Math.random() / 4));

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
