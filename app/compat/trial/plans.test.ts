import { expect, it } from 'vitest';
import { DEFAULT_SETTINGS, SETTING_CHOICES } from '../../../patches/card/contract/settings';
import { samplePlan, testPlan } from './plans';
import { MAX_CALLS } from './protocol';

it('costs a test what was said: the scopes, the card and its writes', () => {
  expect(2 + testPlan().writes.length).toBe(MAX_CALLS.test);
});

it('makes a test use each action that a batch can hold', () => {
  const actions = testPlan().writes.flatMap(({ write }) => JSON.parse(write.data.actions ?? '[]'));
  expect(new Set(actions.map(({ action }) => action))).toEqual(
    new Set(['add_elements', 'delete_elements', 'partial_update_element', 'partial_update_setting']),
  );
});

it.each(
  Object.entries(SETTING_CHOICES).flatMap(([key, values]) => values.map((value) => ({ [key]: value }))),
)('ends a sample on a closed card, and offers no button that would stop a real turn, with %j', (setting) => {
  const plan = samplePlan({ ...DEFAULT_SETTINGS, ...setting });
  expect(JSON.stringify(plan.writes.at(-1))).toMatch(/streaming_mode\\":false/);
  expect(JSON.stringify(plan)).not.toContain('button');
  expect(2 + plan.writes.length).toBeLessThanOrEqual(MAX_CALLS.sample);
});
