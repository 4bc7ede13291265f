// Walks through every screen, for screenshots.ts.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect as quickly } from '@playwright/test';
import { SCENE_IDS } from '../../patches/card/mockup/scenes';
import { openclawHost, envWithNode } from '../rig/host';
import { writeFile, type Home } from '../support/home';
import type { Screen } from './screen';
import * as states from './states';

const expect = quickly.configure({ timeout: 90_000 });

export interface Picture {
  atBottom?: boolean;
  /** For the manual. They are committed, so they must show no path. */
  files?: { file: string; width: number; height: number; selector?: string }[];
  prepare?: (locale: string) => Promise<void>;
}

interface Stage {
  home: Home;
  ui: Screen;
  open: (wrapper?: string[]) => Promise<void>;
  shoot: (name: string, picture?: Picture) => Promise<void>;
  defer: (cleanUp: () => unknown) => void;
}

const forGuide = (file: string, height = 600): Picture => ({ files: [{ file, width: 960, height }] });

async function journey({ home, ui, open, shoot, defer }: Stage) {
  const { page } = ui;
  const gateway = await states.runningGateway();
  defer(gateway.close);
  const plugin = await home.addPlugin({ config: gateway.config });
  await states.patch(home, await home.addPlugin({ stateDir: '.openclaw-sales', version: '2026.9.4' }));
  await open();
  async function cardLanguage(locale: string) {
    const isChinese = locale === 'zh-CN';
    await home.cli('settings', 'language', isChinese ? 'zh' : 'en', '--state-dir', plugin.stateDir);
    await expect(page.locator('main')).toContainText(isChinese ? '✅ 完成' : '✅ Done');
  }

  await shoot('pristine', { prepare: cardLanguage, files: [{ file: 'window', width: 1280, height: 800 }] });
  await ui.after.locator('summary').click();
  const card = { file: 'card', width: 1320, height: 900, selector: '.preview-chats' };
  await shoot('panel-open', { prepare: cardLanguage, files: [card] });
  await ui.tab('Changes').click();
  await page.getByRole('searchbox').fill('turn api');
  await shoot('changes');
  await ui.tab('Card preview').click();
  await ui.action('Install').click();
  await shoot('install-dialog', { ...forGuide('install'), prepare: cardLanguage });
  await ui.button('Install, restart later').click();
  await expect(ui.headline).toHaveText('Restart to switch the card on');
  await shoot('restart-needed');
  await ui.action('Restart').click();
  await shoot('restart-dialog');
  await ui.button('Restart', ui.dialog).click();
  await ui.alert.waitFor();
  await shoot('restart-by-hand');

  states.leaveProof(plugin, { lastTurn: { at: Date.now(), calls: 14 } });
  await expect(ui.headline).toHaveText('The card is on');
  await shoot('test-message', { ...forGuide('test-message', 680), prepare: cardLanguage });
  await ui.tab('Details').click();
  await shoot('details');
  await shoot('upkeep', { atBottom: true });
  await ui.tab('Backups and activity').click();
  await ui.action('Roll back').click();
  await expect(ui.outcome).toHaveText('Rolled back');
  await ui.button('Restore: With the card 2026.9.5').waitFor();
  await shoot('rolled-back', forGuide('rolled-back', 500));
}

async function nothing({ home, ui, open, shoot }: Stage) {
  const { page } = ui;
  await open();
  await ui.after.waitFor();
  await shoot('nothing-found');
  await ui.tab('Where we looked').click();
  await shoot('where-we-looked');
  await ui.tool('Add a folder').click();
  await page.getByRole('textbox').fill(join(home.path, 'elsewhere'));
  await ui.button('Add').click();
  await ui.alert.waitFor();
  await shoot('add-folder');
  await ui.button('Cancel').click();
  await ui.action('Practice').click();
  await ui.action('Install').waitFor({ timeout: 120_000 });
  await ui.after.waitFor();
  await shoot('practice');
  await ui.tool('Settings').click();
  await shoot('settings');
  await ui.button('Remove everything').click();
  await shoot('remove-everything');
}

async function scenes({ ui, open, shoot }: Stage) {
  const { page } = ui;
  await open();
  for (const id of SCENE_IDS.filter((other) => other !== 'tools')) {
    await page.getByRole('combobox', { name: 'Scene' }).selectOption(id);
    for (const panel of await ui.after.locator('summary').all()) await panel.click();
    if (id === 'thinking') await page.getByRole('slider').fill('30');
    await shoot(`scene-${id}`);
  }
  await page.getByRole('radio', { name: 'Desktop' }).check();
  await shoot('scene-desktop');
}

async function update({ home, ui, open, shoot, defer }: Stage) {
  const gateway = await states.runningGateway();
  defer(gateway.close);
  await states.patchAndLose(home, await home.addPlugin({ config: gateway.config }));
  await open();
  await ui.tab('Backups and activity').click();
  await ui.panel.getByText('Original').waitFor();
  await shoot('lost', forGuide('lost', 500));
}

async function troubles({ home, ui, open, shoot, defer }: Stage) {
  const add = (name: string, more = {}) => home.addPlugin({ stateDir: `.openclaw-${name}`, ...more });
  const gateway = await states.runningGateway();
  defer(gateway.close);
  states.patchWithEarlierRevision(await add('sales', { version: '2026.7.35' }));
  states.lock(await add('finance'));
  defer(states.makeReadOnly(await add('legal')));
  const edited = await add('design');
  await states.patch(home, edited);
  appendFileSync(edited.bundle, '// Someone’s edit.\n');
  await states.patch(home, await add('archive'));
  const hindered = await add('people', { config: gateway.config });
  await states.patch(home, hindered);
  states.leaveProof(hindered, { lastError: { at: Date.now(), code: 99991672, account: 'default' } });
  await add('people', { config: gateway.config, version: '2026.9.3', at: join('extensions', 'feishu') });
  await open(states.OBEY_PERMISSIONS);

  const screens = {
    sales: 'outdated',
    finance: 'locked',
    legal: 'read-only',
    people: 'finding',
    design: 'edited',
    archive: 'stopped',
  };
  for (const [bot, name] of Object.entries(screens)) {
    await ui.bots.filter({ hasText: bot }).click();
    await ui.after.waitFor();
    await ui.page.waitForTimeout(500);
    await shoot(name);
  }
  await ui.page.getByText('Copies not in use').click();
  await ui.page.getByRole('option', { name: 'Not in use' }).click();
  await shoot('not-in-use');
  await ui.page.route('**/call/scan', (route) => route.abort());
  await ui.tool('Look again').click();
  await ui.alert.waitFor();
  await shoot('server-gone');
}

async function newBuild({ home, ui, open, shoot }: Stage) {
  const { core, node } = await openclawHost('2026.9.5');
  Object.assign(home.env, { PATH: envWithNode(node).PATH, npm_config_offline: 'true' });
  const plugin = await home.addPlugin({ whole: true, core });
  const pack = writeFile(join(home.path, 'team-patch.zip'), states.makePack(plugin, '// Ours.\n').zip);
  states.makeUnknown(plugin);
  await open();
  await ui.after.waitFor();
  await shoot('unknown');
  await ui.action('Check compatibility').click();
  await expect(ui.button('Continue anyway')).toBeVisible();
  await shoot('consent');
  await ui.button('Continue anyway').click();
  await expect(ui.steps.nth(2)).toContainText('under way');
  await shoot('checking');
  await expect(ui.outcome).toHaveText('This version is compatible');
  await shoot('compatible');
  await ui.tool('Import a patch pack').click();
  await shoot('import-pack');
  await ui.dialog.locator('input[type=file]').setInputFiles(pack);
  await ui.alert.waitFor();
  await shoot('trust-pack');
}

export const TOURS: Record<string, (stage: Stage) => Promise<void>> = {
  journey,
  nothing,
  scenes,
  update,
  troubles,
  newBuild,
};
