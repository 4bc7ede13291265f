// The one place that decides how things stand, and what can be done. Pure.
import type {
  Action,
  AdviceCode,
  BotFacts,
  CardResult,
  Finding,
  Install,
  Situation,
  SituationKind,
} from '../api';
import type { Alteration } from './alteration';

type InstallFact =
  | ('status' | 'patch' | 'support' | 'published' | 'active' | 'lost' | 'gateway' | 'cardResult')
  | ('writable' | 'locked' | 'canRollBack');

export interface SituationFacts {
  bot: Pick<BotFacts, 'practice'>;
  install: Pick<Install, InstallFact>;
  /** Set if the bundle was edited, converted or cut short. */
  damage: string | null;
  alteration: Alteration | null;
  hasOriginal: boolean;
  packDoesNotFit: boolean;
}

/** Findings that repeat what a situation's kind says. The doctor lists them; a situation does not repeat them. */
const IMPLIED_BY_KIND: AdviceCode[] = [
  'not-in-use',
  'not-patched',
  'lost',
  'pack-does-not-fit',
  'unknown-build',
  'outdated',
  'restart-needed',
  'locked',
];

/** Starting or restarting the bot is all that these need. */
const FIXED_BY_A_START: AdviceCode[] = ['not-running', 'restart-needed'];

/** For a gateway that runs the patch, by the newest evidence of whether the card shows. */
const KIND_AFTER: Record<CardResult['kind'], SituationKind> = {
  card: 'on',
  fallback: 'missed',
  failed: 'missed',
  skipped: 'missed',
  refused: 'hindered',
  'test-refused': 'hindered',
  'test-unknown': 'cannot-tell',
};

function kindWhenPatched({ bot, install }: SituationFacts, findings: Finding[]): SituationKind {
  const { gateway, patch, cardResult } = install;
  if (bot.practice) return 'on-practice';
  if (findings.some(({ severity, code }) => severity === 'error' && !FIXED_BY_A_START.includes(code)))
    return 'hindered';
  if (gateway === 'unknown') return 'cannot-tell';
  if (gateway === 'restart-needed') return 'restart-to-start';
  if (gateway === 'not-running') return 'stopped';
  if (patch?.by === 'pack') return 'on-pack';
  if (gateway === 'running') return 'unconfirmed';
  return cardResult ? KIND_AFTER[cardResult.kind] : 'untried';
}

function kindOf(facts: SituationFacts, findings: Finding[]): SituationKind {
  const { active, locked, status, writable, lost, canRollBack, gateway, published } = facts.install;
  if (active === false) return 'unused';
  if (locked) return 'locked';
  if (status === 'patched') return kindWhenPatched(facts, findings);
  if (!writable) return 'read-only';
  if (facts.damage || facts.alteration === 'foreign-patch') return 'edited';
  if (lost) return facts.packDoesNotFit ? 'lost-pack' : 'lost';
  if (status === 'outdated') return canRollBack ? 'outdated' : 'stranded';
  if (gateway === 'restart-needed') return 'restart-to-stop';
  if (status === 'unknown' && facts.alteration) return 'edited';
  return status === 'unknown' && !published ? 'unchecked' : 'off';
}

/** All that would work now, the most fitting first. */
function actionsFor(kind: SituationKind, facts: SituationFacts): Action[] {
  const { status, patch, support, lost, gateway, writable, canRollBack } = facts.install;
  if (kind === 'locked' || kind === 'read-only') return ['rescan'];
  if (kind === 'unused') return ['none', ...(canRollBack && writable ? (['rollback'] as const) : [])];
  if (kind === 'stranded') return ['none'];
  if (kind === 'edited') {
    // The way back comes first: a backup, or else the reinstall that a finding offers.
    const actions: Action[] = [facts.hasOriginal ? 'backups' : 'none'];
    if (facts.alteration === 'differs-from-release') actions.push('install');
    if (canRollBack) actions.push('rollback');
    return actions;
  }

  const isRunning = gateway !== 'not-running' && !facts.bot.practice;
  const offers: [Action, boolean][] = [
    ['repair', kind === 'lost'],
    ['update', kind === 'outdated'],
    ['restart', gateway === 'restart-needed' && !lost],
    ['install', !patch && kind !== 'lost'],
    ['rollback', (canRollBack || lost) && writable],
    ['none', status === 'patched' && !(canRollBack && writable)],
    ['install', patch?.by === 'pack' && writable],
    ['adopt', support === null && !(status === 'patched' && patch?.by === 'us')],
    ['restart', isRunning],
  ];
  return [...new Set(offers.filter(([, isOffered]) => isOffered).map(([action]) => action))];
}

export function situationOf(facts: SituationFacts, findings: Finding[]): Situation {
  const kind = kindOf(facts, findings);
  const [action = 'none', ...others] = actionsFor(kind, facts);
  // Until there is a card, a bot that is not running hides nothing, and is mentioned only if it can be started.
  const isShown = ({ code, fix }: Finding) =>
    !IMPLIED_BY_KIND.includes(code) &&
    (code !== 'not-running' || fix !== undefined || facts.install.patch !== null);
  return {
    kind,
    action,
    others: others.filter((other) => other !== 'none'),
    findings: findings.filter(isShown),
  };
}

/** For a bot with no copy of the plugin that we could patch. */
export const situationWithoutPlugin = (findings: Finding[]): Situation => ({
  kind: findings.some(({ code }) => code === 'other-plugin') ? 'other-plugin' : 'no-plugin',
  action: 'none',
  others: [],
  findings,
});
