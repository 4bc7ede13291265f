// The server dialogs as a user goes through them.
import { expect } from '@playwright/test';
import type { Screen } from '../window/screen';
import type { Sshd } from './sshd';

export type Login = Pick<Sshd, 'host' | 'port' | 'user'> & ({ password: string } | { keyFile: string });

export async function fillInServer(ui: Screen, login: Login): Promise<void> {
  const field = (name: string) => ui.dialog.getByRole('textbox', { name, exact: true });
  await ui.tool('Add a server').click();
  await field('Address').fill(login.host);
  await field('Port').fill(String(login.port));
  await field('User').fill(login.user);
  if ('password' in login) return field('Password').fill(login.password);
  await ui.dialog.getByRole('radio', { name: 'Key' }).check();
  await field('Key file').fill(login.keyFile);
}

export async function addServer(ui: Screen, login: Login, hostKey: string): Promise<void> {
  await fillInServer(ui, login);
  await ui.button('Connect').click();
  await expect(ui.dialog).toContainText(hostKey);
  await ui.button('Trust and connect').click();
}

export const machineRow = (ui: Screen, { user }: Pick<Sshd, 'user'>) =>
  ui.page.getByRole('navigation').getByRole('option', { name: new RegExp(`^${user}@`) });
