// The one place that decides how things stand, and what can be done. Pure.
import type { Action, AdviceCode, BotFacts, Finding, Install, Situation, SituationKind } from '../api';
import type { Alteration } from './alteration';

type InstallFact =
  | ('status' | 'patch' | 'support' | 'published' | 'active' | 'lost' | 'gateway' | 'lastTurn')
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

/** Findings that are only a situation in other words. The doctor lists them; a situation does not repeat them. */
const SAID_BY_KIND: AdviceCode[] = [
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
const ENDS_WITH_A_START: AdviceCode[] = ['not-running', 'restart-needed'];

function kindWhenPatched({ bot, install }: SituationFacts, findings: Finding[]): SituationKind {
  const { gateway, patch, lastTurn } = install;
  if (bot.practice) return 'on-practice';
  if (findings.some(({ severity, code }) => severity === 'error' && !ENDS_WITH_A_START.includes(code)))
    return 'hindered';
  if (gateway === 'unknown') return 'cannot-tell';
  if (gateway === 'restart-needed') return 'restart-to-start';
  if (gateway === 'not-running') return 'stopped';
  if (patch?.by === 'pack') return 'on-pack';
  if (gateway === 'running') return 'unconfirmed';
  return lastTurn?.delivery === 'card' ? 'on' : 'untried';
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
  const isWorthSaying = ({ code, fix }: Finding) =>
    !SAID_BY_KIND.includes(code) &&
    (code !== 'not-running' || fix !== undefined || facts.install.patch !== null);
  return {
    kind,
    action,
    others: others.filter((other) => other !== 'none'),
    findings: findings.filter(isWorthSaying),
  };
}

/** For a bot with no copy of the plugin that we could patch. */
export const situationWithoutPlugin = (findings: Finding[]): Situation => ({
  kind: findings.some(({ code }) => code === 'other-plugin') ? 'other-plugin' : 'no-plugin',
  action: 'none',
  others: [],
  findings,
});
