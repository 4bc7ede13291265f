import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { prepareRig } from '../rig/rig';
import { clipboard, expectAccessible, test } from './fixtures';
import * as states from './states';

const FORWARD = 'Copy a message to forward';

test('a fix takes one click, and is undone from its outcome or from Activity', async ({
  home,
  ui,
  open,
  page,
}) => {
  const { root } = await home.addPlugin();
  const mode = () => statSync(root).mode & 0o777;
  chmodSync(root, 0o777);
  await open();
  await expect(page.locator('main')).toContainText('other accounts can no longer change them');
  await ui.tab('Backups and activity').click();
  for (const place of [ui.status, ui.panel]) {
    await ui.button('Correct the access rights').click();
    await expect(ui.outcome).toHaveText('Fixed');
    expect(mode()).toBe(0o775);
    await ui.button('Undo: Correct the access rights', place).click();
    await expect(ui.outcome).toHaveText('The fix is undone');
    expect(mode()).toBe(0o777);
    await expect(page.getByRole('button', { name: /^Undo/ })).toHaveCount(0);
  }
  await expect(ui.panel.getByText('Undo a fix · Correct the access rights')).toHaveCount(2);
});

test('a fix that undoes someone’s choice says so, and waits for a yes', async ({ ui, open, page, defer }) => {
  const rig = await prepareRig({ config: { channels: { feishu: { enabled: false } } } });
  defer(() => rig.close());
  const isOn = () =>
    JSON.parse(readFileSync(join(rig.stateDir, 'openclaw.json'), 'utf8')).channels.feishu.enabled;
  await open({ env: { ...rig.env, FEISHU_PATCH_HOME_ONLY: '1' } });
  await ui.button('Switch Feishu on…').click();
  await expect(ui.dialog).toContainText('perhaps on purpose');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(ui.dialog).toBeHidden();
  expect(isOn()).toBe(false);

  await ui.button('Switch Feishu on…').click();
  await ui.button('Switch Feishu on', ui.dialog).click();
  await expect(ui.outcome).toHaveText('Fixed', { timeout: 90_000 });
  expect(isOn()).toBe(true);
});

test('a plugin’s hook and a shared history show before any turn, and the note’s fix asks first', async ({
  ui,
  open,
  page,
  defer,
}) => {
  const rig = await prepareRig({
    version: '2026.7.35',
    plugins: { censor: `(api) => api.on('message_sending', () => {})` },
  });
  defer(() => rig.close());
  await open({ env: rig.env });
  await expect(page.locator('.notice', { hasText: 'share one history' })).toHaveAttribute(
    'data-tone',
    'info',
  );
  await ui.button('Separate the histories…').click();
  await expect(ui.dialog).toContainText('The bot will forget the current conversation');
  await page.keyboard.press('Escape');
  await expect(page.locator('main')).toContainText('The plugin “censor” checks or rewrites', {
    timeout: 90_000,
  });
  await expectAccessible(page);
});

test('what cannot be mended from here is a message that names the bot, the shell and the command', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin({ stateDir: '.openclaw-sales' });
  await states.patch(home, plugin);
  const { findings } = JSON.parse((await home.cli('doctor', '--json')).stdout);
  const { command } = findings.find(({ code }) => code === 'not-running');
  await open();
  await expect(ui.button(FORWARD)).toBeVisible();
  await expect(page.getByText(command)).toBeHidden();
  await ui.button(FORWARD).click();
  await expect(ui.button('Copied')).toBeVisible();
  const message = await clipboard(page);
  for (const part of ['Bot: sales', plugin.stateDir, 'The bot is not running.', `bash or zsh):\n${command}`])
    expect(message).toContain(part);
  await page.getByText('Read the message').click();
  await expect(page.getByText(command)).toHaveText(message);
  await expectAccessible(page);
});

test('a bot on Lark’s own plugin is told its choices', async ({ home, ui, open, page }) => {
  states.addBotOnLarksPlugin(join(home.path, '.openclaw'));
  await open();
  await expect(page.locator('.choices b')).toHaveText([
    'Keep that plugin.',
    'Change to OpenClaw’s own plugin.',
  ]);
  await ui.button(FORWARD).click();
  await expect.poll(() => clipboard(page)).toMatch(/@larksuite\/openclaw-lark.*install @openclaw\/feishu/s);
});
