// "Install on all", on this computer's bots. The window's test of servers takes it to another machine.
import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import * as states from '../window/states';
import { adminIn } from './admin';

async function twoBots() {
  const home = scratchHome();
  const plugins = [await home.addPlugin(), await home.addPlugin({ stateDir: '.openclaw-sales' })];
  const { manager, scan } = adminIn(home);
  const requests = async () =>
    (await value(manager.scan({}))).installs.map(({ id, sha256 }) => ({ id, seen: sha256 }));
  return { home, plugins, manager, scan, requests };
}

it('puts back the pack that a bot has lost, and gives the next bot the card', async () => {
  const { home, plugins, manager, scan, requests } = await twoBots();
  await states.patchWithPack(home, plugins[0]);
  const withPack = plugins[0].hash();
  writeFileSync(plugins[0].bundle, plugins[0].pristine);
  await value(manager.startBulkInstall({ installs: await requests() }));
  await manager.idle();
  expect((await scan()).bulkInstall).toMatchObject({
    results: [{ problem: null }, { problem: null }],
    isOver: true,
  });
  expect(plugins.map((plugin) => plugin.hash())).toEqual([withPack, states.patchedHash(plugins[1])]);
});

it('refuses a second one, and once ended leaves the bots that it has not reached', async () => {
  const { plugins, manager, scan, requests } = await twoBots();
  const installs = await requests();
  const [, second] = await Promise.all([
    manager.startBulkInstall({ installs }),
    manager.startBulkInstall({ installs }),
  ]);
  await manager.endBulkInstall({});
  await manager.idle();
  expect(second).toMatchObject({ ok: false, problem: { code: 'busy' } });
  expect(plugins.map(states.isPristine)).toEqual([false, true]);
  expect((await scan()).bulkInstall).toBeNull();
});
