import { expect, it } from 'vitest';
import { DEFAULT_SETTINGS, SETTING_CHOICES } from '../../../patches/card/contract/settings';
import { buttonWrite } from './button';
import { callbackGuide } from './console';
import { samplePlan, testPlan } from './plans';
import { MAX_CALLS } from './protocol';

it('costs a test what was said: the scopes, the card and its writes', () => {
  expect(2 + testPlan().writes.length).toBe(MAX_CALLS.test);
});

it('makes a test use each action that a batch can hold', () => {
  const actions = testPlan().writes.flatMap(({ write }) => JSON.parse(write.data.actions ?? '[]'));
  expect(new Set(actions.map(({ action }) => action))).toEqual(
    new Set([
      'add_elements',
      'delete_elements',
      'partial_update_element',
      'partial_update_setting',
      'update_element',
    ]),
  );
});

it.each(
  Object.entries(SETTING_CHOICES).flatMap(([key, values]) => values.map((value) => ({ [key]: value }))),
)('closes a sample, then adds its test button and none that would stop a real turn, with %j', (setting) => {
  const settings = { ...DEFAULT_SETTINGS, ...setting };
  const guide = callbackGuide({ appId: 'cli_a1', isLark: false, isWebhook: false });
  const { created, writes } = samplePlan(
    settings,
    buttonWrite({ to: 'ou_li', language: settings.language }, guide),
  );
  expect(JSON.stringify(writes.at(-2))).toMatch(/streaming_mode\\":false/);
  expect(JSON.stringify([created, writes.slice(0, -1)])).not.toContain('button');
  expect(writes.at(-1).write.data.actions).toContain('feishu-patch.sample');
  expect(writes.at(-1).write.data.actions).toContain(guide.steps[2][settings.language]);
  expect(2 + writes.length).toBeLessThanOrEqual(MAX_CALLS.sample);
});
