import { expect, it } from 'vitest';
import { beforeForgetting } from './remove-everything';

it('is not done with a server while a bot there runs its patch on', () => {
  const done = { name: 'a', restartNeeded: false };
  expect(beforeForgetting({ bots: [done] })).toMatchObject({ complete: true });
  expect(beforeForgetting({ bots: [done, { name: 'b', restartNeeded: true }] })).toMatchObject({
    complete: false,
    bots: [done, { name: 'b', problem: { code: 'restart-before-forgetting' } }],
  });
});
