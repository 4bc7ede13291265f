// The dialogs that add, sign in to and forget a server, against the real sshd.
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { hostEntry, writeSshConfig } from '../remote/ssh-client';
import { lacksSshd, makeKey, startServer } from '../remote/sshd';
import { machineRow } from '../remote/window';
import { expectAccessible, test } from './fixtures';
import type { Screen } from './screen';

test.skip(lacksSshd);

const field = (ui: Screen, name: string) => ui.dialog.getByRole('textbox', { name, exact: true });

async function answer(ui: Screen, name: string, value: string): Promise<void> {
  await field(ui, name).fill(value);
  await ui.button('Connect').click();
}

test('a pasted command adds a server, which is trusted once, trusted anew, and forgotten while it is down', async ({
  home,
  ui,
  open,
  defer,
}) => {
  const { sshd, close } = await startServer();
  defer(close);
  await open({ env: home.env });
  await ui.tool('Add a server').click();
  const command = `ssh -i other.pem -p ${sshd.port} ${sshd.user}@${sshd.host}`;
  await ui.page.evaluate((text) => navigator.clipboard.writeText(text), command);
  await field(ui, 'Address').press('ControlOrMeta+V');
  await expect(field(ui, 'Address')).toHaveValue(sshd.host);
  await expect(field(ui, 'Port')).toHaveValue(String(sshd.port));
  await expect(field(ui, 'User')).toHaveValue(sshd.user);
  await answer(ui, 'Password', 'wrong');
  await expect(ui.dialog).toContainText(sshd.hostKey);
  await ui.button('Trust and connect').click();
  await expect(ui.alert).toContainText(`did not let ${sshd.user} in`);
  await expectAccessible(ui.page);
  await answer(ui, 'Password', sshd.password);
  await expect(ui.dialog).toBeHidden();

  await sshd.changeHostKey();
  await open({ env: home.env });
  await ui.action('Sign in').click();
  await expect(ui.dialog.getByRole('heading')).toHaveText('The server’s key has changed');
  await expect(ui.dialog).toContainText(sshd.hostKey);
  await expectAccessible(ui.page);
  await ui.button('Trust the new key').click();
  await answer(ui, 'Password', sshd.password);
  await expect(ui.dialog).toBeHidden();

  await sshd.stop();
  await open({ env: home.env });
  await ui.button('Forget…').click();
  await expect(ui.dialog).toContainText('It is not connected, so it stays as it is');
  await ui.button('Forget', ui.dialog).click();
  await expect(machineRow(ui, sshd)).toHaveCount(0);
});

test('a saved host asks for its key’s passphrase by that name, and its changed key leads with the way on', async ({
  home,
  ui,
  open,
  defer,
}) => {
  const { sshd, close } = await startServer();
  defer(close);
  const keyFile = await makeKey(join(home.path, 'locked'), 'open sesame');
  sshd.authorize(keyFile);
  writeSshConfig(home, hostEntry('cloud', sshd, `IdentityFile "${keyFile}"`));
  await open({ env: home.env });
  await ui.tool('Add a server').click();
  await ui.dialog.getByRole('combobox', { name: 'Saved hosts' }).selectOption('cloud');
  await ui.button('Connect').click();
  await ui.button('Trust and connect').click();
  await answer(ui, 'Passphrase', 'wrong');
  await expect(ui.alert).toContainText('That passphrase does not unlock');
  await expectAccessible(ui.page);
  await answer(ui, 'Passphrase', 'open sesame');
  await expect(ui.page.getByRole('heading', { level: 1 })).toHaveText('cloud');

  await sshd.changeHostKey();
  await open({ env: home.env });
  await ui.action('Check the new key').click();
  await ui.button('Trust the new key').click();
  await answer(ui, 'Passphrase', 'open sesame');
  await expect(ui.dialog).toBeHidden();
  expect(sshd.log).not.toContain('password');
});
