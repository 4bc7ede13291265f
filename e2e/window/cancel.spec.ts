// A dialog's Cancel and Escape either stop its work, or are not offered.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { appDataDir } from '../../app/manager';
import { lineTo } from '../remote/line';
import { lacksSshd, startServer } from '../remote/sshd';
import { addServer, fillInServer, machineRow } from '../remote/window';
import { latch, test } from './fixtures';
import type { Screen } from './screen';
import * as states from './states';

/** Clicks the button, and holds its call back while it tries each way to cancel. */
async function expectNoCancel(ui: Screen, button: string, method: string): Promise<void> {
  const held = latch();
  await ui.page.route(`**/call/${method}`, (route) => held.opened.then(() => route.continue()));
  await ui.button(button, ui.dialog).click();
  await expect(ui.button('Cancel', ui.dialog)).toBeDisabled();
  for (let presses = 0; presses < 3; presses += 1) await ui.page.keyboard.press('Escape');
  await expect(ui.dialog).toBeVisible();
  held.open();
  await expect(ui.dialog).toBeHidden();
}

for (const way of ['Cancel', 'Escape']) {
  test(`${way} hangs up on a server that does not answer`, async ({ ui, open, defer }) => {
    const silent = createServer((socket) => socket.resume());
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    defer(() => silent.close());
    await open();
    const { port } = silent.address() as AddressInfo;
    await fillInServer(ui, { host: '127.0.0.1', port, user: 'bot', password: 'made-up' });
    const connected = once(silent, 'connection');
    const replied = ui.page.waitForResponse('**/call/addServer');
    await ui.button('Connect').click();
    const [socket] = await connected;
    await (way === 'Cancel' ? ui.button('Cancel').click() : ui.page.keyboard.press('Escape'));
    expect(await (await replied).json()).toMatchObject({ problem: { code: 'cancelled' } });
    await expect(ui.dialog).toBeHidden();
    await expect.poll(() => socket.destroyed).toBe(true);
  });
}

test('Cancel is not offered while a folder is added or a pack imported', async ({ home, ui, open }) => {
  const plugin = await home.addPlugin({ stateDir: 'elsewhere/deep/state' });
  await open({ env: home.env });
  await ui.tool('Add a folder').click();
  await ui.dialog.getByRole('textbox').fill(plugin.stateDir);
  await expectNoCancel(ui, 'Add', 'addFolder');
  await ui.drop('team.zip', states.makePack(plugin, '// A patch.\n').zip);
  await expect(ui.button('Trust and import')).toBeEnabled();
  await expectNoCancel(ui, 'Trust and import', 'importPack');
});

test.describe('with a real server', () => {
  test.skip(lacksSshd);

  test('Cancel during Connect stores nothing, and is not offered during Forget', async ({
    home,
    ui,
    open,
    defer,
  }) => {
    const { sshd, close } = await startServer();
    defer(close);
    await sshd.own();
    const line = await lineTo(sshd.port);
    defer(() => line.close());
    await open({ env: home.env });
    const login = { host: sshd.host, user: sshd.user, keyFile: sshd.keyFile };

    // By then it has signed in, and is copying the command.
    const stalled = line.stallAfter(100_000);
    await addServer(ui, { ...login, port: line.port }, sshd.hostKey);
    await stalled;
    await ui.button('Cancel').click();
    await expect(ui.dialog).toBeHidden();
    await expect.poll(() => sshd.managers()).toEqual([]);
    await expect(machineRow(ui, sshd)).toHaveCount(0);
    expect(existsSync(join(appDataDir(home.platform), 'servers.json'))).toBe(false);

    await addServer(ui, { ...login, port: sshd.port }, sshd.hostKey);
    await ui.button('Forget…').click();
    await expectNoCancel(ui, 'Forget', 'forgetServer');
    await expect(machineRow(ui, sshd)).toHaveCount(0);
  });
});
