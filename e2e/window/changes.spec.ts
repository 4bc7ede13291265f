import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { applyPatch } from 'diff';
import { sha256 } from '../../app/engine/hash';
import { writeFile } from '../support/home';
import { expectAccessible, test } from './fixtures';
import * as states from './states';

const FAR_RIGHT = `${'hay '.repeat(100)}Needle(`;

test('the saved diff makes exactly the bytes that Install would write, also afterwards', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  await open();
  await ui.tab('Changes').click();
  await expect(ui.panel).toContainText(/adds [\d,]+ lines to one file, and changes none/);
  await expect(ui.diff).toContainText('// feishu-patch format=1');
  await expectAccessible(page);
  async function saved() {
    const downloading = page.waitForEvent('download');
    await ui.button('Save as .patch').click();
    return readFileSync(await (await downloading).path(), 'utf8');
  }
  const diff = await saved();
  expect(sha256(applyPatch(plugin.pristine.toString(), diff))).toBe(states.patchedHash(plugin));
  expect(diff.slice(0, diff.indexOf('--- '))).toContain(plugin.bundle);

  await ui.install();
  await expect(ui.panel).toContainText(/added [\d,]+ lines to one file/);
  expect(await saved()).toBe(diff);
});

test('5,000 lines: draws only those in view, and searches them all', async ({ home, ui, open, page }) => {
  const plugin = await home.addPlugin();
  const code = Array.from(
    { length: 5000 },
    (_, n) => `const line${n} = "${n % 2000 === 999 ? FAR_RIGHT : 'hay'}";\n`,
  );
  const { zip } = states.makePack(plugin, code.join(''));
  await home.cli('import', writeFile(join(home.path, 'long.zip'), zip), '--yes');
  await open();
  await ui.tab('Changes').click();
  await page.getByRole('radio', { name: 'long' }).check();
  await expect(ui.panel).toContainText('adds 5,000 lines');

  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.type('needle(');
  await expect(page.getByRole('search')).toHaveText('1 / 3');
  await page.keyboard.press('Shift+Enter');
  const current = ui.diff.locator('[aria-current=true]');
  const lastLine = plugin.pristine.toString().split('\n').length + 4999;
  await expect(current).toHaveText(`${lastLine}+const line4999 = "${FAR_RIGHT}";`);
  await expect(current.locator('mark')).toBeInViewport();
  await expect(current.locator('[data-colour=keyword]')).toHaveText('const');
  expect(await ui.diff.locator('code').count()).toBeLessThan(100);
});
