import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { pluginBuild } from '../../patches/tools/builds';
import { writeFile } from '../support/home';
import { expectAccessible, test } from './fixtures';
import * as states from './states';

async function openImport(ui) {
  await ui.tool('Settings').click();
  await ui.button('Import a patch pack', ui.page.getByRole('region', { name: 'Patch packs' })).click();
}

async function pick(ui, button, files) {
  const choosing = ui.page.waitForEvent('filechooser');
  await ui.button(button).click();
  await (await choosing).setFiles(files);
}

test('a pack needs consent, is put back where it fits, and is never swapped for our card unasked', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  const { zip, patchedSha256 } = states.makePack(plugin, '// The team’s own patch.\n');
  await open();
  await openImport(ui);
  await pick(ui, 'Choose a zip file…', {
    name: 'notes.zip',
    mimeType: 'application/zip',
    buffer: Buffer.from('no'),
  });
  await expect(ui.alert).toContainText('it is not a zip file, or it is damaged.Get a fresh copy');
  await expect(ui.alert.getByText('central directory')).toBeHidden();
  await ui.alert.getByText('Technical detail').click();
  await expect(ui.alert.getByText('central directory')).toBeVisible();
  await expect(ui.button('Trust and import')).toBeDisabled();

  await ui.drop('team.zip', zip);
  await expect(ui.alert).toContainText('This is someone else’s code');
  await expect(ui.dialog).toContainText('team.zip');
  await expectAccessible(page);
  await ui.button('Trust and import').click();
  await expect(ui.alert).toContainText('Imported team');

  await ui.bots.click();
  await ui.action('Install').click();
  await ui.dialog.getByRole('radio', { name: 'team' }).check();
  await ui.button('Cancel').click();
  await ui.action('Install').click();
  await expect(ui.dialog.getByRole('radio', { name: 'This app’s card' })).toBeChecked();
  await ui.dialog.getByRole('radio', { name: 'team' }).check();
  await ui.button('Install', ui.dialog).click();
  await expect(ui.outcome).toHaveText('Installed');
  await ui.tool('Settings').click();
  await ui.button('Delete: team').click();
  await expect(ui.alert).toContainText(/Its patch is installed on .*Roll back there first/);
  await expect(ui.button('Delete', ui.dialog)).toBeDisabled();
  await ui.button('Cancel').click();

  await ui.bots.click();
  await expect(ui.alert).toHaveCount(0);
  writeFileSync(plugin.bundle, plugin.pristine);
  await expect(ui.action('Put it back')).toBeVisible();
  await ui.tool('Settings').click();
  await ui.button('Delete: team').click();
  await expect(ui.alert).toContainText('Without the pack, that patch cannot be put back.');
  await expectAccessible(page);
  await ui.button('Cancel').click();
  await ui.bots.click();
  await ui.action('Put it back').click();
  await expect(ui.outcome).toHaveText('Put back');
  expect(plugin.hash()).toBe(patchedSha256);

  writeFileSync(plugin.bundle, (await pluginBuild('2026.9.4')).bytes);
  await expect(ui.headline).toHaveText('An update removed the pack’s patch');
  await ui.action('Install').click();
  await expect(ui.dialog).toContainText('Everyone in a chat will see which tools the bot uses');
});

test('a folder pack for an unseen build leaves the check on offer, and can be deleted', async ({
  home,
  ui,
  open,
}) => {
  const plugin = await home.addPlugin();
  states.makeUnknown(plugin);
  const { zip } = states.makePack({ ...plugin, pristine: states.bytesOf(plugin) }, '// Theirs.\n');
  const folder = join(home.path, '同事的补丁');
  for (const [name, bytes] of Object.entries(unzipSync(zip))) writeFile(join(folder, name), bytes);
  await open();
  await openImport(ui);
  await pick(ui, 'Choose a folder…', folder);
  await ui.button('Trust and import').click();
  await expect(ui.alert).toContainText('Imported 同事的补丁');

  await ui.bots.click();
  await expect(ui.status.getByRole('button')).toHaveText(['Check compatibility', 'Install']);
  await ui.action('Install').click();
  await expect(ui.dialog.getByRole('radio', { name: '同事的补丁' })).toBeChecked();
  await ui.dialog.getByRole('radio', { name: 'This app’s card' }).check();
  await expect(ui.dialog).toContainText('first tried on a spare copy');
  await ui.button('Cancel').click();
  await ui.tool('Settings').click();
  await ui.button('Delete: 同事的补丁').click();
  await expect(ui.dialog).toContainText('No bot on this computer uses it.');
  // The reply to the deletion is enough to update the list.
  await ui.page.route('**/call/packs', () => {});
  await ui.button('Delete', ui.dialog).click();
  await expect(ui.button('Delete: 同事的补丁')).toHaveCount(0);
  await expect(ui.alert).toHaveText('Deleted 同事的补丁.');
  expect(JSON.parse((await home.cli('status', '--json')).stdout).installs[0].packs).toEqual([]);
});
