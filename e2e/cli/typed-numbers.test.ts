import { expect, it } from 'vitest';
import { scratchHome } from '../support/scratch';
import { json } from './helpers';

it('saves a setting as people write it, and says how it read it', async () => {
  const home = scratchHome();
  await home.addPlugin();
  expect((await home.cli('settings', 'monthlyBudget', '1.5万')).stdout).toContain('monthlyBudget is 15000');
  expect(await json(home, 'settings', 'notifyAfter', '９０')).toMatchObject({
    settings: { monthlyBudget: 15_000, notifyAfter: 90 },
  });
  expect(await json(home, 'settings', 'monthlyBudget', '10.000')).toMatchObject({ exitCode: 2 });
  expect((await home.cli('settings', 'monthlyBudget')).stdout).toBe('15000\n');
});

it.each([
  ['settings monthlyBudget 1,0', 'monthlyBudget: “1,0” cannot be read as a number. Type a number of calls'],
  ['settings monthlyBudget -5', 'monthlyBudget: “-5” is too small.'],
  ['settings notifyAfter 1.5', 'notifyAfter: “1.5” is not a whole number. Type whole seconds'],
  ['ui --port 7万', '--port: “7万” is too large. Type a port from 1 to 65535'],
  ['status --ssh bot@127.0.0.1:70k', 'with a port from 1 to 65535'],
])('answers "%s" with what is wrong and what to type', async (line, message) => {
  expect(await json(scratchHome(), ...line.split(' '))).toMatchObject({
    exitCode: 2,
    error: { code: 'usage', message: expect.stringContaining(message) },
  });
});
