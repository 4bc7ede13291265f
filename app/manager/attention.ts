// The one place that decides whether a bot needs a person, how badly, and why. Pure, and safe in a browser.
import type { AdviceCode, Bot, Finding, SituationKind, Text } from './api';
import { FAILURE_LABELS, FINDING_LABELS, OTHER_LABELS, PROBLEM_LABELS } from './attention-words';
import { SITUATION_WORDS } from './situation-words';

export interface Attention {
  /** An error: the bot or its card has stopped working, or an operation has failed. */
  severity: 'error' | 'warning';
  /** What is wrong, in a few words. */
  label: Text;
}

export type Standing = Pick<Bot, 'situation' | 'operation'>;

const SEVERITY_OF_KIND: Record<SituationKind, Attention['severity'] | null> = {
  off: null,
  unchecked: null,
  unused: null,
  'other-plugin': null,
  on: null,
  untried: null,
  'on-pack': null,
  'on-practice': null,
  unconfirmed: null,
  outdated: null,
  stopped: 'warning',
  'cannot-tell': 'warning',
  'restart-to-start': 'warning',
  'restart-to-stop': 'warning',
  missed: 'warning',
  stranded: 'warning',
  edited: 'warning',
  locked: 'warning',
  'read-only': 'warning',
  'no-plugin': 'warning',
  hindered: 'error',
  lost: 'error',
  'lost-pack': 'error',
};

/** These kinds say that something is wrong, and leave it to a finding to say what. */
const EXPLAINED_BY_A_FINDING: SituationKind[] = ['hindered', 'cannot-tell'];

/** Graver than any kind: the bot gets no messages, or what should have mended it by itself has given up. */
const GRAVE: AdviceCode[] = ['not-connected', 'unhealthy', 'already-tried'];

/** A bot that has no card may be stopped, or use another plugin, on purpose. */
const WITHOUT_A_CARD: SituationKind[] = ['off', 'unchecked', 'unused', 'other-plugin'];
const CHOSEN: AdviceCode[] = ['not-running', 'other-plugin'];

export const CALM = 2;

/** For sorting: errors, then warnings, then `CALM`. */
export const rankOf = (attention: Attention | null): number =>
  attention ? ['error', 'warning'].indexOf(attention.severity) : CALM;

export const isCancellation = ({ code }: { code: AdviceCode }): boolean =>
  code === 'cancelled' || code === 'restart-cancelled';

const labelOf = ({ code }: Finding): Text => FINDING_LABELS[code] ?? OTHER_LABELS.finding;

function ofOperation(operation: Standing['operation']): Attention | null {
  const problem = operation?.outcome?.problem;
  if (!problem || isCancellation(problem)) return null;
  if (problem.action === 'consent') return { severity: 'warning', label: OTHER_LABELS.consent };
  return { severity: 'error', label: PROBLEM_LABELS[problem.code] ?? FAILURE_LABELS[operation.kind] };
}

function ofSituation({ kind, findings }: Standing['situation']): Attention | null {
  const isChosen = (code: AdviceCode) => WITHOUT_A_CARD.includes(kind) && CHOSEN.includes(code);
  const faults = findings.filter(({ severity, code }) => severity !== 'note' && !isChosen(code));
  const grave = faults.find(({ code }) => GRAVE.includes(code));
  if (grave) return { severity: 'error', label: labelOf(grave) };

  const severity = SEVERITY_OF_KIND[kind];
  // A card that cannot work has a cause that a start would not mend.
  const causes = faults.filter(({ code }) => code !== 'not-running');
  const worst = causes.find((fault) => fault.severity === 'error') ?? faults[0];
  if (worst && (!severity || EXPLAINED_BY_A_FINDING.includes(kind)))
    return { severity: severity ?? 'warning', label: labelOf(worst) };
  return severity && { severity, label: SITUATION_WORDS[kind].label };
}

/** Null also while an operation runs, since its end decides how the bot stands. */
export function attentionOf({ situation, operation }: Standing): Attention | null {
  if (operation && !operation.outcome) return null;
  const [failure, state] = [ofOperation(operation), ofSituation(situation)];
  return rankOf(state) < rankOf(failure) ? state : failure;
}
