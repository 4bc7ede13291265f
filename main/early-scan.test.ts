import { expect, it } from 'vitest';
import { createEmitter } from '../app/common/emitter';
import { withEarlyScan } from './early-scan';

/** Each scan's reply is its number. */
function setUp() {
  const { subscribe, emit } = createEmitter();
  const state = { scans: 0 };
  const start = Promise.resolve();
  const manager = withEarlyScan({ subscribe, scan: async () => ++state.scans }, start);
  return { manager, emit, start, state };
}

it('answers the first scan with the early one, and no later scan', async () => {
  const { manager, start, state } = setUp();
  await start;
  expect(state.scans).toBe(1);
  expect([await manager.scan({}), await manager.scan({})]).toEqual([1, 2]);
});

it('scans again if something has changed since', async () => {
  const { manager, emit, start } = setUp();
  await start;
  emit({ type: 'changed' });
  expect(await manager.scan({})).toBe(2);
});

it('keeps no scan for later if the page has asked first', async () => {
  const { manager, state } = setUp();
  await manager.scan({});
  expect(state.scans).toBe(1);
});
