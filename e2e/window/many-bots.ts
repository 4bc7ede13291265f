// Nineteen bots on this computer and two servers. Those that need attention come last in the alphabet.
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { DATA_FOLDER } from '../../patches/card/contract/patch-report';
import { dayOf, USAGE_FILE } from '../../patches/card/contract/usage';
import { lineTo } from '../remote/line';
import { startServer } from '../remote/sshd';
import { addServer } from '../remote/window';
import { writeFile, type Home, type Plugin } from '../support/home';
import type { Screen } from './screen';
import * as states from './states';

type Defer = (cleanUp: () => unknown) => void;

const stateDirOf = (name: string) => (name === 'default' ? '.openclaw' : `.openclaw-${name}`);

export const addBot = (home: Home, name: string): Promise<Plugin> =>
  home.addPlugin({ stateDir: stateDirOf(name) });

export async function addBotWithCardOn(
  home: Home,
  name: string,
  defer: Defer,
  turn = states.GOOD_TURN,
): Promise<Plugin> {
  const { config, close } = await states.runningGateway();
  defer(close);
  const plugin = await home.addPlugin({ stateDir: stateDirOf(name), config });
  await states.patch(home, plugin);
  states.leavePatchReport(plugin, turn);
  return plugin;
}

export function countToday({ stateDir }: Plugin, counts: { calls?: number; failures?: number }): void {
  const days = { [dayOf(Date.now())]: { turns: 3, calls: 40, fallbacks: 0, failures: 0, ...counts } };
  writeFile(join(stateDir, DATA_FOLDER, USAGE_FILE), JSON.stringify({ version: 1, days }));
}

/** The servers are listed once `connect` has been called, with the window open. */
export async function addManyBots(home: Home, defer: Defer) {
  const [east, west] = [await startServer(), await startServer()];
  for (const { close } of [east, west]) defer(close);
  for (const name of ['default', 'design', 'finance', 'hiring', 'legal']) await addBot(home, name);
  for (const name of ['helpdesk', 'marketing']) await addBotWithCardOn(home, name, defer);
  countToday(await addBotWithCardOn(home, 'sales', defer), { failures: 1 });
  await addBotWithCardOn(home, 'travel', defer, states.REFUSED_TURN);

  for (const name of ['billing', 'data', 'orders', 'research']) await addBot(east.home, name);
  await states.patch(east.home, await addBot(east.home, 'default'));
  for (const name of ['alerts', 'docs', 'shipping', 'stock']) await addBot(west.home, name);
  await states.patchAndLose(west.home, await addBot(west.home, 'default'));

  for (const { sshd } of [east, west]) await sshd.own();
  const line = await lineTo(west.sshd.port);
  defer(() => line.close());
  async function connect(ui: Screen) {
    for (const [{ host, user, keyFile, hostKey }, port] of [
      [east.sshd, east.sshd.port],
      [west.sshd, line.port],
    ] as const) {
      await addServer(ui, { host, port, user, keyFile }, hostKey);
      await expect(ui.dialog).toBeHidden({ timeout: 90_000 });
    }
  }
  return { east, west, lineToWest: line, connect };
}
