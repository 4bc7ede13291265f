import { expect, it } from 'vitest';
import { removeFromMachine } from './servers';

const answering = (bots) => ({
  spec: { name: 'nas' },
  connect: async () => {},
  call: async () => ({ ok: true, value: { complete: true, bots } }),
});

it('is not done with a machine while a bot there runs its patch on', async () => {
  const done = { name: 'a', restartNeeded: false };
  expect(await removeFromMachine(answering([done]))).toMatchObject({ complete: true });
  expect(await removeFromMachine(answering([done, { name: 'b', restartNeeded: true }]))).toMatchObject({
    complete: false,
    bots: [{ problem: undefined }, { name: 'b (nas)', problem: { code: 'restart-before-forgetting' } }],
  });
});
