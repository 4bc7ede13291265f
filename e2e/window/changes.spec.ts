import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { applyPatch } from 'diff';
import { sha256 } from '../../app/engine/hash';
import { writeFile } from '../support/home';
import { expectAccessible, test } from './fixtures';
import * as states from './states';

const FAR_RIGHT = `${'hay '.repeat(100)}Needle(`;

const showDiff = (page: Page) => page.getByRole('radio', { name: 'Diff' }).check();
const parts = (page: Page) => page.getByRole('tabpanel').getByRole('listitem');
const numberIn = (words: string, pattern: RegExp) => Number(pattern.exec(words)[1].replaceAll(',', ''));

test('opens on an outline that adds up, and a part opens its own lines', async ({ home, ui, open, page }) => {
  await home.addPlugin();
  const { added } = JSON.parse((await home.cli('diff', '--json')).stdout);
  await open();
  await ui.tab('Changes').click();
  await expect(ui.panel).toContainText(
    `adds ${added.toLocaleString('en')} lines to one file, and changes no existing line`,
  );
  await expect(ui.diff).toHaveCount(0);
  const counts = (await parts(page).allTextContents()).map((row) => numberIn(row, /\.([\d,]+) lines?$/));
  expect(counts.reduce((sum, count) => sum + count)).toBe(added);
  const library = page
    .getByRole('region', { name: 'Third-party libraries' })
    .getByRole('button', { name: /^valibot/ });
  await expect(library).toContainText('MIT licence');
  await expectAccessible(page);

  await library.press('Enter');
  await expect(ui.diff).toBeFocused();
  await expect(ui.diff.locator('code').first()).toContainText('node_modules/valibot/');
  await page.getByRole('searchbox').fill('// card/entry.ts');
  await expect(page.getByRole('search')).toHaveText('No match');
  await page.getByRole('combobox', { name: 'Part' }).selectOption('All parts');
  await expect(ui.diff.locator('mark')).toHaveText('// card/entry.ts');
  await page.getByRole('radio', { name: 'Outline' }).check();
  await expect(library).toBeVisible();
});

test('outlines an update, and then what someone edits', async ({ home, ui, open, page }) => {
  const plugin = await home.addPlugin();
  states.patchWithEarlierRevision(plugin);
  await open();
  await ui.tab('Changes').click();
  await expect(ui.panel).toContainText('none of the plugin’s own lines');
  await expect(parts(page).filter({ hasText: 'removed' })).toHaveText([/^Starting up.* added · 2 removed$/]);

  await states.patch(home, plugin);
  await expect(ui.panel).toContainText(/Installing added [\d,]+ lines/);
  const installed = readFileSync(plugin.bundle, 'utf8');
  writeFileSync(plugin.bundle, `// Ours now.\n${installed.replace('// card/entry.ts', '// Mine.')}`);
  await expect(ui.panel).toContainText('someone has added 2 lines and removed 1 line');
  await expect(parts(page)).toHaveText([/^Written after the install.*2 added$/, /^Starting up.*1 removed$/]);
  await parts(page).first().click();
  await expect(ui.diff.locator('[data-kind=added] code')).toHaveText(['// Ours now.', '// Mine.']);
  await expect(ui.diff.locator('[data-kind=removed] code')).toHaveText(['// card/entry.ts']);

  // Too much to show line by line.
  writeFileSync(plugin.bundle, installed.replaceAll(';\n', '\n'));
  await expect(ui.panel).toHaveText('See the notice above.');
  await expect(page.getByText('was edited after the card was installed')).toHaveCount(1);
});

test('every quick click or Enter moves the search by one match', async ({ home, ui, open, page }) => {
  await home.addPlugin();
  await open();
  await ui.tab('Changes').click();
  await showDiff(page);
  const field = page.getByRole('searchbox');
  const expectAt = (match: number) => expect(page.getByRole('search')).toHaveText(new RegExp(`^${match} / `));
  await field.fill('return');
  await ui.button('Next match').click({ clickCount: 5 });
  await expectAt(6);
  await ui.button('Previous match').click({ clickCount: 3 });
  await expectAt(3);
  await field.focus();
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await expectAt(7);
  await field.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await expectAt(7);

  await field.fill('// card/entry.ts');
  await expect(ui.diff.locator('mark')).toBeInViewport();
  await ui.diff.evaluate((lines) => lines.scrollTo(0, 0));
  await expect(ui.diff.locator('mark')).toHaveCount(0);
  await ui.button('Next match').click();
  await expect(ui.diff.locator('mark')).toBeInViewport();
});

test('the saved diff makes exactly the bytes that Install would write, also afterwards', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  await open();
  await ui.tab('Changes').click();
  await expect(ui.panel).toContainText(/adds [\d,]+ lines to one file, and changes no existing line/);
  await showDiff(page);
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
  await expect(ui.panel).toContainText('Two last things');
  await ui.tab('Changes').click();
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
  await expect(parts(page)).toHaveText([/^Patch pack “long” Someone else’s code.*5,000 lines$/]);
  await showDiff(page);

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
