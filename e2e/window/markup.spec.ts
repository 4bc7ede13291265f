import { join } from 'node:path';
import { expect } from '@playwright/test';
import { writeFile } from '../support/home';
import { test } from './fixtures';
import * as states from './states';

test('markup in a folder’s name, a version or a diff stays text, and nothing leads away', async ({
  home,
  ui,
  open,
  page,
  context,
}) => {
  // Windows allows no angle brackets in a name.
  const folder = process.platform === 'win32' ? '&lt;b&gt;' : '<img src=folder>';
  const version = '<img src=version>';
  const agent = '<a href="agent">x</a>';
  const code = '// </code><img src=diff><a href="diff">x</a>';
  const plugin = await home.addPlugin({
    stateDir: folder,
    config: { agents: { list: [{ id: 'main', name: agent }] } },
  });
  await home.cli(
    'import',
    writeFile(join(home.path, 'odd.zip'), states.makePack(plugin, `${code}\n`).zip),
    '--yes',
  );
  states.setVersion(plugin, version);
  await open({ env: { ...home.env, OPENCLAW_STATE_DIR: plugin.stateDir } });
  const address = new URL('/', page.url()).href;
  const madeElements = page.locator('a, img:not([src="icon.svg"])');

  await expect(ui.bots).toContainText([`${folder}${version} · ${agent}`]);
  await ui.showDetails();
  await expect(ui.panel).toContainText(plugin.bundle);
  await expect(madeElements).toHaveCount(0);
  await ui.tab('Changes').click();
  await page.getByRole('radio', { name: 'odd' }).check();
  await ui.panel.getByRole('button', { name: /^Patch pack/ }).click();
  await expect(ui.diff).toContainText(code);
  await ui.action('Install').click();
  await expect(ui.dialog).toContainText(folder);
  await expect(madeElements).toHaveCount(0);

  // A browser opens a dropped file in place of the page, unless the page takes the drop.
  expect(await ui.drop('page.html', Buffer.from('<p>'))).toBe(true);
  expect(context.pages().map((opened) => opened.url())).toEqual([address]);
});
