import * as v from 'valibot';
import { expect, it } from 'vitest';
import { id, list } from '../common/schema';
import { Action } from '../manager/advice/next-step';
import { localize } from './localize';

const Nested = v.object({
  ids: v.nullable(list(id)),
  either: v.variant('kind', [
    v.object({ kind: v.literal('name'), value: v.string() }),
    v.object({ kind: v.literal('bot'), value: id }),
  ]),
  action: Action,
});
const sent = { ids: ['ab'], either: { kind: 'bot', value: 'cd' }, action: 'show-folder' };

it('reaches a marked value at any depth', () => {
  expect(localize(Nested, sent, { machineId: 'm1' })).toEqual({
    ids: ['m1:ab'],
    either: { kind: 'bot', value: 'm1:cd' },
    action: 'rescan',
  });
});

it('changes nothing by parsing alone, or for the only machine', () => {
  expect(v.parse(Nested, sent)).toEqual(sent);
  expect(localize(Nested, sent, { machineId: null })).toEqual(sent);
});

it.each([
  [v.record(v.string(), id), { bot: 'ab' }],
  [v.tuple([id]), ['ab']],
  [v.lazy(() => id), 'ab'],
  [v.objectWithRest({}, id), { bot: 'ab' }],
])('fails on a schema that it cannot look into, rather than let an id through: %#', (schema, value) => {
  expect(() => localize(schema, value, { machineId: 'm1' })).toThrow('cannot use');
});
