// What the command's serializer adds to, and keeps back from, the API's own replies.
import { expect, it } from 'vitest';
import { failureJson } from '../../app/cli/json';
import { errorFor } from '../../app/cli/outcome';
import { advise } from '../../app/manager/advice';
import { scratchHome } from '../support/scratch';
import { json } from './helpers';

it('gives each install its bot’s name and folder, also in a state dir that is no longer a bot', async () => {
  const home = scratchHome();
  const current = await home.addPlugin();
  const legacy = await home.addPlugin({ stateDir: '.clawdbot' });
  const { bots, installs } = await json(home, 'status');
  expect(installs).toMatchObject([
    { profile: 'default', stateDir: current.stateDir, active: true },
    { profile: '.clawdbot', stateDir: legacy.stateDir, active: false },
  ]);
  expect(bots).toHaveLength(1);
  expect(bots[0]).not.toHaveProperty('operation');
  expect(await json(home, 'install')).toMatchObject({ install: { stateDir: current.stateDir } });
});

it('prints a busy bot with the documented code for "try again"', () => {
  expect(failureJson(errorFor({ ...advise('busy'), changed: false })).error.code).toBe('locked');
});
