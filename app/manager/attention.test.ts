import { expect, it } from 'vitest';
import { attentionOf } from './attention';

const finding = (severity) => (code) => ({ code, severity });
const [error, warning, note] = ['error', 'warning', 'note'].map(finding);
const ended = (kind, code, action = 'retry') => ({ kind, outcome: { problem: { code, action } } });

it.each([
  ['on', [], null, null],
  ['off', [], null, null],
  ['outdated', [], null, null],
  ['on', [note('shared-history')], null, null],
  ['off', [error('not-running')], null, null],
  ['other-plugin', [error('other-plugin')], null, null],
  ['on', [], { kind: 'install', outcome: {} }, null],
  ['off', [], ended('install', 'cancelled'), null],
  ['lost', [], { kind: 'repair', outcome: null }, null],

  ['stopped', [error('not-running')], null, 'warning: Installed, bot stopped'],
  ['outdated', [error('not-running')], null, 'warning: Bot stopped'],
  ['on', [warning('answers-lost')], null, 'warning: Answers not delivered'],
  ['on', [warning('a-later-code')], null, 'warning: Needs a look'],
  ['off', [warning('two-plugins'), error('streaming-off')], null, 'warning: Streaming is off'],
  ['cannot-tell', [warning('no-answer')], null, 'warning: Not responding'],
  ['restart-to-start', [], ended('install', 'restart-cancelled'), 'warning: Restart needed'],
  ['unchecked', [], ended('install', 'consent-needed', 'consent'), 'warning: Waiting for your consent'],

  ['hindered', [error('not-running'), error('scope-missing')], null, 'error: Permission missing'],
  ['outdated', [error('not-connected')], null, 'error: Not connected to Feishu'],
  ['lost', [warning('answers-lost')], null, 'error: Removed by an update'],
  ['lost', [warning('already-tried')], null, 'error: Keep it on has failed'],
  ['lost', [], ended('repair', 'consent-needed', 'consent'), 'error: Removed by an update'],
  ['off', [], ended('install', 'rolled-back'), 'error: Failed, rolled back'],
  ['on', [], ended('rollback', 'disk-full'), 'error: Rollback failed'],
  ['stopped', [], ended('install', 'interrupted'), 'error: Interrupted'],
])('%s with %j after %j is %s', (kind, findings, operation, expected) => {
  const attention = attentionOf({ situation: { kind, findings }, operation });
  expect(attention && `${attention.severity}: ${attention.label.en}`).toBe(expected);
});
