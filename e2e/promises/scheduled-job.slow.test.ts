// A job of Keep it on that the last release set up. It runs that release's own copy of the command.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readBlock } from '../../app/engine/block';
import { REVISION } from '../../patches/card/contract/revision';
import { json, snapshot, updatePlugin } from '../cli/helpers';
import { scratchCrontab } from '../support/crontab';
import { cliWith } from '../support/home';
import { lacks } from '../support/needs';
import { scratchFolder, scratchHome } from '../support/scratch';
import { buildRelease, isInHistory, LAST_RELEASE } from './release';
import { commandAt } from './usage';

const revisionOf = ({ bundle }) => readBlock(readFileSync(bundle))?.revision;

async function keptOnByLastRelease() {
  const home = scratchHome();
  const cron = scratchCrontab(home);
  const plugin = await home.addPlugin({ version: '2026.9.4' });
  const earlier = commandAt((await buildRelease(LAST_RELEASE)).cli, home);
  await earlier.cli('install');
  expect(await json(earlier, 'watch', 'on')).toMatchObject({ on: true });
  async function updatePluginAndTick() {
    const updated = await updatePlugin(home, plugin, '2026.9.5');
    expect(await cron.tick()).toMatchObject({ exitCode: 0 });
    return updated;
  }
  return { home, cron, plugin, earlier, updatePluginAndTick };
}

const canRun = process.platform === 'linux' && isInHistory(LAST_RELEASE);

describe.skipIf(lacks(canRun, 'Linux and the repository’s history'))('a job of the last release', () => {
  it('keeps its schedule through Update, and puts the new card back from then on', async () => {
    const { home, cron, earlier, updatePluginAndTick } = await keptOnByLastRelease();
    const table = readFileSync(cron.path, 'utf8');
    expect((await json(home, 'status')).installs).toMatchObject([{ status: 'outdated' }]);
    await home.cli('install');
    // Another admin may still use the earlier version on this bot.
    expect(await json(earlier, 'install')).toMatchObject({ changed: false, exitCode: 0 });

    expect(await json(home, 'watch')).toMatchObject({ on: true });
    expect(readFileSync(cron.path, 'utf8')).toBe(table);
    expect(revisionOf(await updatePluginAndTick())).toBe(REVISION);
  });

  it('leaves alone a bot that another account has updated, and later puts back its own card', async () => {
    const { home, cron, plugin, updatePluginAndTick } = await keptOnByLastRelease();
    // That account has its own app data, so it does not know of the job.
    await cliWith({ ...home.env, XDG_CONFIG_HOME: scratchFolder() })('install');
    const before = snapshot(join(plugin.stateDir, 'feishu-patch'));
    expect(await cron.tick()).toMatchObject({ exitCode: 0 });
    expect(revisionOf(plugin)).toBe(REVISION);
    expect(snapshot(join(plugin.stateDir, 'feishu-patch'))).toEqual(before);

    expect(revisionOf(await updatePluginAndTick())).toBe(LAST_RELEASE.revision);
    expect((await json(home, 'status')).installs).toContainEqual(
      expect.objectContaining({ active: true, status: 'outdated' }),
    );
  });
});
