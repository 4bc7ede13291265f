import { expect, it } from 'vitest';
import { createEmitter } from './emitter';

it('reaches a listener until it unsubscribes, even if an earlier one throws', () => {
  const { emit, subscribe } = createEmitter<number>();
  const heard = [];
  subscribe(() => {
    throw new Error('closed');
  });
  const unsubscribe = subscribe((event) => heard.push(event));
  emit(1);
  unsubscribe();
  emit(2);
  expect(heard).toEqual([1]);
});
