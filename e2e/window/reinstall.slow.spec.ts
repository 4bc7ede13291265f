// A plugin that someone else has changed, which the real OpenClaw installs anew from the registry.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { readBlock } from '../../app/engine/block';
import { withForeignCard } from '../cli/helpers';
import { REGISTRY_ENV } from '../rig/home';
import { prepareRig } from '../rig/rig';
import { lacks } from '../support/needs';
import { atTerminal } from '../support/terminal';
import { expectAccessible, test } from './fixtures';

const patiently = expect.configure({ timeout: 400_000 });

test('clicks alone lead from someone else’s card to ours', async ({ ui, open, page, defer }) => {
  const rig = await prepareRig();
  defer(() => rig.close());
  const published = readFileSync(rig.bundle);
  writeFileSync(rig.bundle, withForeignCard(published));
  await open({ env: { ...rig.env, ...REGISTRY_ENV } });
  await expect(page.getByText('holds someone else’s card patch')).toBeVisible();
  await expect(ui.status.getByRole('button')).toHaveCount(0);
  await expectAccessible(page);

  await ui.button('Reinstall the plugin…').click();
  await ui.button('Reinstall the plugin', ui.dialog).click();
  await patiently(ui.headline).toHaveText('The card is not installed');
  await ui.install();
  await expect(ui.outcome).toHaveText('Installed');
  expect(readBlock(readFileSync(rig.bundle)).pristine.equals(published)).toBe(true);
});

test('at a terminal, adopt offers the reinstall before it asks to go on', async ({ defer }) => {
  test.skip(lacks(process.platform !== 'win32', 'a POSIX system'));
  const rig = await prepareRig();
  defer(() => rig.close());
  const published = readFileSync(rig.bundle);
  appendFileSync(rig.bundle, '// Someone’s edit.\n');
  const adopt = (...answers) => atTerminal(['adopt'], { ...rig.env, ...REGISTRY_ENV }, answers);

  const declined = await adopt(['Reinstall the plugin?', 'n'], ['Go on with this file?', 'n']);
  expect(declined).toContain('Nothing was changed.');
  expect(readFileSync(rig.bundle).equals(published)).toBe(false);
  expect(await adopt(['Reinstall the plugin?', 'y'])).toContain('The plugin is reinstalled.');
  expect(readFileSync(rig.bundle).equals(published)).toBe(true);
});
