// SSH on Electron's own crypto library, which is not Node's.
import { expect } from '@playwright/test';
import { lacksSshd, startServer } from '../remote/sshd';
import { addServer } from '../remote/window';
import { patchedHash } from '../window/states';
import { test } from './fixtures';

test.skip(lacksSshd);

test('installs on a server, and offers to show none of its files on this computer', async ({ ui }) => {
  const { sshd, home, close } = await startServer();
  try {
    const plugin = await home.addPlugin();
    await sshd.own();
    await ui.showDetails();
    await expect(ui.button('Show in its folder')).toBeVisible();
    const { host, port, user, keyFile, hostKey } = sshd;
    await addServer(ui, { host, port, user, keyFile }, hostKey);
    await ui.showDetails();
    await expect(ui.panel).toContainText(plugin.stateDir);
    await expect(ui.button('Show in its folder')).toBeHidden();
    await ui.install();
    await expect(ui.outcome).toHaveText('Installed');
    expect(plugin.hash()).toBe(patchedHash(plugin));
  } finally {
    await close();
  }
});
