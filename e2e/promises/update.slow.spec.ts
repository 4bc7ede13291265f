// Update in the window, on a running bot that the last release has patched and keeps on.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { REVISION } from '../../patches/card/contract/revision';
import { json } from '../cli/helpers';
import { prepareRig } from '../rig/rig';
import { scenarios } from '../rig/scenarios';
import { scratchCrontab } from '../support/crontab';
import { CLI } from '../support/home';
import { lacks } from '../support/needs';
import { test } from '../window/fixtures';
import { buildRelease, isInHistory, LAST_RELEASE } from './release';
import { commandAt } from './usage';

test('Update keeps the settings, the usage and the scheduled job', async ({ ui, open, defer }) => {
  const canRun = process.platform === 'linux' && isInHistory(LAST_RELEASE);
  test.skip(lacks(canRun, 'Linux and the repository’s history'));
  test.setTimeout(900_000);
  const patiently = expect.configure({ timeout: 400_000 });
  const rig = await prepareRig();
  defer(() => rig.close());
  const home = { path: rig.home, env: { ...rig.env } };
  const cron = scratchCrontab(home);
  const earlier = commandAt((await buildRelease(LAST_RELEASE)).cli, home);
  const current = commandAt(CLI, home);
  for (const step of ['install', 'settings language en', 'settings monthlyBudget 4321', 'watch on'])
    expect(await json(earlier, ...step.split(' '))).toMatchObject({ exitCode: 0 });
  await rig.start();

  async function expectCountedTurn(app, turns) {
    const { messages } = await rig.chat().turn(scenarios.silent3);
    expect(messages).toMatchObject([{ text: expect.stringContaining('ran 3 tools') }]);
    await expect.poll(() => json(app, 'usage')).toMatchObject({ usage: { total: { turns }, budget: 4321 } });
  }
  await expectCountedTurn(earlier, 1);
  const table = readFileSync(cron.path, 'utf8');

  await open({ env: home.env });
  await expect(ui.headline).toHaveText('A newer card is ready');
  await ui.action('Update').click();
  await ui.button('Update and restart', ui.dialog).click();
  await patiently(ui.headline).toHaveText('The card is on');
  await expectCountedTurn(current, 2);
  expect(await json(current, 'status')).toMatchObject({ installs: [{ runningRevision: REVISION }] });
  expect(await json(current, 'watch')).toMatchObject({ on: true });
  expect(readFileSync(cron.path, 'utf8')).toBe(table);

  // What a job runs, if it is still that release's copy, must not take the newer card for a restart that is owed.
  expect(await json(earlier, 'repair', '--restart')).toMatchObject({ results: [], exitCode: 0 });
});
