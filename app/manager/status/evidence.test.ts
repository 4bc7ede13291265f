import { expect, it } from 'vitest';
import { cardResult, currentConnection, isContradicted, lastTest, openFailures } from './evidence';

/** Each event is `what` or `what:account`, and happens after the one before it. */
function after(...events) {
  const evidence = { accounts: ['Main', 'sales'], attempts: [], tests: [], configSavedAt: 0, loadedAt: 0 };
  for (const [index, event] of events.entries()) {
    const [what, account = 'Main'] = event.split(':');
    const at = index + 1;
    const turn = (delivery, refusal) => {
      evidence.lastTurn = { at, delivery };
      if (delivery === 'card' || refusal)
        evidence.attempts.push({ account: account.toLowerCase(), at, refusal });
    };
    if (what === 'card' || what === 'fallback') turn(what);
    else if (what === 'refusal') turn('fallback', { code: 99991672 });
    else if (what === 'skip') evidence.lastSkip = { at, account, reason: 'muted' };
    else if (what === 'save') evidence.configSavedAt = at;
    else if (what === 'restart')
      Object.assign(evidence, { loadedAt: at, lastTurn: undefined, lastSkip: undefined });
    else evidence.tests.push({ account, at, outcome: what.replace('test-', '') });
  }
  return evidence;
}

it.each([
  [['card', 'test-refused'], 'test-refused', 1, false],
  [['test-refused', 'card'], 'card', 0, true],
  [['test-refused', 'card', 'restart'], undefined, 0, true],
  [['test-refused', 'card:sales'], 'card', 1, false],
  [['test-passed', 'refusal'], 'fallback', 1, true],
  [['test-passed', 'refusal', 'restart'], 'refused', 1, true],
  [['refusal', 'test-passed'], undefined, 0, false],
  [['refusal:sales', 'test-passed'], 'fallback', 1, false],
  [['refusal:gone', 'test-passed'], undefined, 0, false],
  [['test-passed', 'fallback'], 'fallback', 0, true],
  [['card', 'test-passed', 'skip'], 'skipped', 0, true],
  [['card', 'skip', 'test-passed'], 'skipped', 0, false],
  [['card', 'test-passed', 'skip', 'save'], undefined, 0, false],
  [['card', 'test-unknown'], 'test-unknown', 1, false],
  [['test-unknown', 'card'], 'card', 0, true],
  [['test-refused', 'test-unknown'], 'test-unknown', 2, false],
  [['card', 'test-not-delivered'], 'card', 0, false],
])('after %j: %s, with %i open failures, and the test contradicted: %s', (events, ...expected) => {
  const evidence = after(...events);
  expect([
    cardResult(evidence)?.kind,
    openFailures(evidence).length,
    isContradicted(evidence, lastTest(evidence, 'Main')),
  ]).toEqual(expected);
});

it.each([
  [[], 'disconnected'],
  [['card:sales'], 'disconnected'],
  [['card'], undefined],
  [['save'], undefined],
  [['restart'], undefined],
])('a reading of the connection that is followed by %j says %s', (events, state) => {
  const reading = { at: 0, connection: { state: 'disconnected', accounts: ['main'], crashed: false } };
  expect(currentConnection(after(...events), reading)?.state).toBe(state);
});
