import { expect, it } from 'vitest';
import { situationOf } from './situation';

const US = { by: 'us', revision: 2 };
const BUNDLES = {
  pristine: { status: 'pristine', patch: null, canRollBack: false },
  unknown: { status: 'unknown', patch: null, canRollBack: false },
  ours: { status: 'patched', patch: US, canRollBack: true },
  earlier: { status: 'outdated', patch: { by: 'us', revision: 1 }, canRollBack: true },
  pack: { status: 'patched', patch: { by: 'pack' }, canRollBack: true },
  shell: { status: 'outdated', patch: { by: 'shell-installer' }, canRollBack: true },
  stranded: { status: 'outdated', patch: { by: 'shell-installer' }, canRollBack: false },
};
const error = (code) => ({ code, severity: 'error' });

/** Each fact's values, the ordinary one first. */
const VALUES = {
  bundle: Object.keys(BUNDLES),
  gateway: ['running', 'live', 'restart-needed', 'not-running', 'unknown'],
  active: [true, null, false],
  support: ['tested', null],
  published: [true, false],
  lost: [false, true],
  cardResult: [null, { kind: 'card' }],
  writable: [true, false],
  locked: [false, true],
  practice: [false, true],
  damage: [null, 'edited-patch'],
  alteration: [null, 'differs-from-release', 'foreign-patch'],
  hasOriginal: [false, true],
  packDoesNotFit: [false, true],
  findings: [
    [],
    [error('streaming-off')],
    [error('not-running')],
    [{ code: 'two-plugins', severity: 'warning' }],
  ],
};
const ORDINARY = Object.fromEntries(Object.entries(VALUES).map(([key, [value]]) => [key, value]));

function decide(facts) {
  const { bundle, damage, alteration, hasOriginal, packDoesNotFit, findings, ...install } = {
    ...ORDINARY,
    ...facts,
  };
  return situationOf(
    {
      bot: { practice: install.practice },
      install: { ...install, ...BUNDLES[bundle] },
      damage,
      alteration,
      hasOriginal,
      packDoesNotFit,
    },
    findings,
  );
}

it.each([
  [{}, 'off', 'install', ['restart']],
  [{ gateway: 'not-running' }, 'off', 'install', []],
  [{ support: null }, 'off', 'install', ['adopt', 'restart']],
  [{ bundle: 'unknown', support: null }, 'off', 'install', ['adopt', 'restart']],
  [{ bundle: 'unknown', support: null, published: false }, 'unchecked', 'install', ['adopt', 'restart']],
  [{ gateway: 'restart-needed' }, 'restart-to-stop', 'restart', ['install']],
  [{ lost: true, gateway: 'restart-needed' }, 'lost', 'repair', ['rollback', 'restart']],
  [{ lost: true, packDoesNotFit: true }, 'lost-pack', 'install', ['rollback', 'restart']],
  [{ bundle: 'unknown', damage: 'line-endings' }, 'edited', 'none', []],
  [{ bundle: 'unknown', damage: 'edited-patch', hasOriginal: true }, 'edited', 'backups', []],
  [{ bundle: 'unknown', alteration: 'differs-from-release' }, 'edited', 'none', ['install']],
  [{ bundle: 'unknown', alteration: 'foreign-patch' }, 'edited', 'none', []],
  [{ bundle: 'earlier', alteration: 'foreign-patch' }, 'edited', 'none', ['rollback']],
  [{ bundle: 'earlier', gateway: 'live' }, 'outdated', 'update', ['rollback', 'restart']],
  [{ bundle: 'stranded' }, 'stranded', 'none', []],
  [{ bundle: 'ours', gateway: 'live' }, 'untried', 'rollback', ['restart']],
  [{ bundle: 'ours', gateway: 'live', cardResult: { kind: 'card' } }, 'on', 'rollback', ['restart']],
  [{ bundle: 'ours', gateway: 'live', cardResult: { kind: 'skipped' } }, 'missed', 'rollback', ['restart']],
  [{ bundle: 'ours', gateway: 'live', cardResult: { kind: 'fallback' } }, 'missed', 'rollback', ['restart']],
  [
    { bundle: 'ours', gateway: 'live', cardResult: { kind: 'test-unknown' } },
    'cannot-tell',
    'rollback',
    ['restart'],
  ],
  [{ bundle: 'ours' }, 'unconfirmed', 'rollback', ['restart']],
  [{ bundle: 'ours', gateway: 'unknown' }, 'cannot-tell', 'rollback', ['restart']],
  [{ bundle: 'ours', gateway: 'restart-needed' }, 'restart-to-start', 'restart', ['rollback']],
  [{ bundle: 'ours', gateway: 'not-running', findings: [error('not-running')] }, 'stopped', 'rollback', []],
  [
    { bundle: 'ours', gateway: 'not-running', findings: [error('streaming-off')] },
    'hindered',
    'rollback',
    [],
  ],
  [{ bundle: 'ours', gateway: 'not-running', practice: true }, 'on-practice', 'rollback', []],
  [{ bundle: 'pack', support: null }, 'on-pack', 'rollback', ['install', 'adopt', 'restart']],
  [{ bundle: 'ours', active: false }, 'unused', 'none', ['rollback']],
  [{ locked: true }, 'locked', 'rescan', []],
  [{ writable: false }, 'read-only', 'rescan', []],
])('calls %j %s, with %s to do', (facts, kind, action, others) => {
  expect(decide(facts)).toMatchObject({ kind, action, others });
});

function* combinations([[key, values] = [], ...rest]) {
  if (!key) return yield {};
  for (const others of combinations(rest)) for (const value of values) yield { ...others, [key]: value };
}

/** What the facts' own reader rules out. */
const isPossible = ({ bundle, lost, damage, alteration, packDoesNotFit, hasOriginal, active }) =>
  (!lost || (!BUNDLES[bundle].patch && !damage && active !== false)) &&
  (!damage || bundle === 'unknown') &&
  (!packDoesNotFit || lost) &&
  (!alteration || (!damage && ['unknown', 'earlier'].includes(bundle))) &&
  (!lost || alteration !== 'foreign-patch') &&
  (!hasOriginal || damage || alteration);

const WRITES = ['install', 'update', 'repair', 'rollback', 'backups'];
const PROMISES = ['on', 'untried', 'stopped', 'restart-to-start', 'on-pack'];
const RULES = {
  'the card is on only where the gateway runs it': (facts, { kind }) =>
    !['on', 'untried'].includes(kind) || facts.gateway === 'live',
  'nothing is promised while something keeps the card away': (facts, { kind }) =>
    !PROMISES.includes(kind) || !facts.findings.some(({ code }) => code === 'streaming-off'),
  'nothing is promised of a gateway that does not answer': (facts, { kind }) =>
    !PROMISES.includes(kind) || facts.gateway !== 'unknown',
  'no write is offered that the folder or a lock would refuse': (facts, _, offered) =>
    (facts.writable && (!facts.locked || facts.active === false)) ||
    !offered.some((action) => WRITES.includes(action)),
  'a patch that can be taken off may be': (facts, _, offered) =>
    !BUNDLES[facts.bundle].canRollBack || !facts.writable || facts.locked || offered.includes('rollback'),
  'the backups are offered only where they hold the original': (facts, _, offered) =>
    !offered.includes('backups') || facts.hasOriginal,
  'one click never puts our card in a pack’s place': (facts, _, offered) =>
    !facts.packDoesNotFit || !offered.includes('repair'),
  'a stopped bot, or a copy out of use, is not restarted': (facts, _, offered) =>
    !offered.includes('restart') || (facts.gateway !== 'not-running' && facts.active !== false),
  'our card is never offered on top of another': (facts, _, offered) =>
    facts.alteration !== 'foreign-patch' ||
    !offered.some((action) => ['install', 'update', 'repair', 'adopt'].includes(action)),
  'no action is offered twice': (_, __, offered) => new Set(offered).size === offered.length,
};

it('keeps its rules in every combination of facts', () => {
  const [broken, kinds] = [{}, new Set()];
  for (const facts of combinations(Object.entries(VALUES))) {
    if (!isPossible(facts)) continue;
    const situation = decide(facts);
    kinds.add(situation.kind);
    for (const [rule, holds] of Object.entries(RULES))
      if (!holds(facts, situation, [situation.action, ...situation.others])) broken[rule] ??= facts;
  }
  expect(broken).toEqual({});
  expect(kinds.size).toBe(20);
});
