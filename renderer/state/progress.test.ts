import { expect, it } from 'vitest';
import { progressOf } from './progress';

const plan = ['check', 'patch', 'restart', 'health'];
const problem = { code: 'any' };

it.each([
  ['under way', ['check', 'patch'], null, 'check done, patch running, restart waiting, health waiting'],
  ['refused', ['check'], { problem }, 'check failed, patch waiting, restart waiting, health waiting'],
  [
    'needing consent',
    ['check'],
    { problem: { action: 'consent' } },
    'check asking, patch waiting, restart waiting, health waiting',
  ],
  [
    'cancelled',
    ['check'],
    { problem: { code: 'cancelled' } },
    'check waiting, patch waiting, restart waiting, health waiting',
  ],
  ['restarted at a cost', plan, { advice: problem }, 'check done, patch done, restart done, health done'],
  ['with nothing to do', ['check'], {}, 'check done'],
  [
    'restart left to the user',
    plan.slice(0, 3),
    { advice: problem },
    'check done, patch done, restart waiting',
  ],
  [
    'undone',
    [...plan, 'undo'],
    { problem },
    'check done, patch done, restart done, health failed, undo done',
  ],
])('%s', (_, begun, outcome, expected) => {
  expect(
    progressOf({ plan, begun, outcome })
      .map((pair) => pair.join(' '))
      .join(', '),
  ).toBe(expected);
});
