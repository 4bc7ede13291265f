// What a job asks of people: an approval, or answers to its questions. Pure.
import { upsert } from './lists';
import { redact, safeLine, secretsIn, type Secrets } from './redact';
import { keepStart } from './text';

export const DECISIONS = ['allow-once', 'allow-always', 'deny'] as const;
export type Decision = (typeof DECISIONS)[number];

export const approveCommand = (id: string, decision: Decision): string => `/approve ${id} ${decision}`;

/** More than this would not be read, and could push the dangerous part out of sight. */
export const COMMAND_LIMITS = { chars: 1500, lines: 30 };

export interface Approval {
  kind: 'approval';
  id: string;
  /** The call that waits for it. */
  call?: { name: string; target: string };
  /** What is to be allowed. Redacted and cut, but not yet escaped. */
  text: string;
  /** Why `text` is not all that an approver must read. */
  gap?: 'unknown' | 'cut' | 'masked';
  decisions: readonly Decision[];
  /** Its approvers have it in their direct chats. */
  isForwarded?: boolean;
  /** Only there: the open id of whoever set the job going. */
  requester?: string;
  /** `closed`: OpenClaw has not said how it ended. `detached`: the run goes on without it, and OpenClaw asks by itself. */
  outcome?: Decision | 'expired' | 'cancelled' | 'closed' | 'detached';
  /** An open id. */
  by?: string;
}

/** Its texts are redacted and cut, but not yet escaped. */
export interface Question {
  id: string;
  header: string;
  text: string;
  options: readonly { label: string; description: string }[];
  isMultiple: boolean;
  /** The options that are ticked, by index. */
  ticked: readonly number[];
  /** Options by index, or the person's own words. */
  answer?: readonly number[] | string;
}

export interface Questionnaire {
  kind: 'questions';
  id: string;
  questions: readonly Question[];
  outcome?: 'answered' | 'expired' | 'cancelled';
  by?: string;
}

export type Request = Approval | Questionnaire;

const KEPT_OUTCOMES = 6;

export const pendingOf = (requests: readonly Request[]): Request[] =>
  requests.filter(({ outcome }) => !outcome);

export function withRequest(requests: readonly Request[], request: Request): readonly Request[] {
  const all = upsert(requests, request);
  const forgotten = all.filter(({ outcome }) => outcome).slice(0, -KEPT_OUTCOMES);
  return all.filter((kept) => !forgotten.includes(kept));
}

/** What a shell reads as one word, with nothing in it to run or expand. */
const LITERAL = /^[\w@%+=:,./!#^-]+$/;
/** OpenClaw masks a command before it shows it to anyone, so nothing can be known of what these cover. */
const HOST_MASK = /\*\*\*|…/;

/** `command` is as OpenClaw shows it. It spells out invisible characters, so a line ends in `\u{A}`. */
export function readableCommand(command: string, secrets: Secrets): Pick<Approval, 'text' | 'gap'> {
  const { chars, lines } = COMMAND_LIMITS;
  const start = command.slice(0, 2 * chars);
  const masked = [...secretsIn(start), ...secrets.filter((secret) => start.includes(secret))];
  const whole = redact(command, secrets, { to: start.length }).replaceAll('\\u{A}', '$&\n');
  const text = keepStart(whole.split('\n', lines).join('\n'), chars);
  if (text !== whole || start !== command) return { text, gap: 'cut' };
  const hidesMore = HOST_MASK.test(command) || masked.some((secret) => !LITERAL.test(secret));
  return { text, gap: hidesMore ? 'masked' : undefined };
}

/** Nobody is offered to allow what they cannot read. `isShown`: the chat may see commands. */
export const offeredDecisions = ({ decisions, gap }: Approval, isShown: boolean): Decision[] =>
  decisions.filter((decision) => decision === 'deny' || (isShown && !gap));

const ANSWER_CHARS = 100;

export const answerInWords = ({ answer = '', options }: Question, secrets: Secrets): string =>
  typeof answer === 'string'
    ? safeLine(answer, ANSWER_CHARS, secrets)
    : answer.map((index) => options[index]?.label).join(', ');
