// Walks through every screen, for screenshots.ts.
import { join } from 'node:path';
import { expect as quickly } from '@playwright/test';
import { dayOf } from '../../patches/card/contract/usage';
import { SCENE_IDS } from '../../patches/card/mockup/scenes';
import { servers } from '../remote/tour';
import { openclawHost, envWithNode } from '../rig/host';
import { scratchCrontab } from '../support/crontab';
import { addHeldBot } from '../support/held-bot';
import { writeFile, type Home } from '../support/home';
import { addBotWithCardOn } from './many-bots';
import type { Screen } from './screen';
import { addEverySituation } from './situations';
import * as states from './states';
import { manyBots } from './tour-of-many-bots';
import { alteredPlugins, fixes, forwarding } from './tours-of-fixes';

const expect = quickly.configure({ timeout: 90_000 });

export interface Picture {
  atBottom?: boolean;
  /** For the manual. They are committed, so they must show no path. */
  files?: { file: string; width: number; height: number; selector?: string }[];
  prepare?: (locale: string) => Promise<void>;
}

export interface Stage {
  home: Home;
  ui: Screen;
  open: (wrapper?: string[]) => Promise<void>;
  shoot: (name: string, picture?: Picture) => Promise<void>;
  defer: (cleanUp: () => unknown) => void;
}

function madeUpUsage() {
  const days = Array.from({ length: new Date().getDate() }, (_, ago) => {
    const turns = ago % 7 > 4 ? 2 : 12 + (ago % 4);
    const misses = ago === 0 ? [{ result: 'fallback', reason: 'rejected', code: 300305, count: 1 }] : [];
    const counts = { turns, calls: turns * 18, fallbacks: misses.length, misses };
    return [dayOf(Date.now() - ago * 86_400_000), counts] as const;
  });
  return { version: 1, days: Object.fromEntries(days) };
}

async function journey({ home, ui, open, shoot, defer }: Stage) {
  const { page } = ui;
  const gateway = await states.runningGateway();
  defer(gateway.close);
  const plugin = await home.addPlugin({ config: gateway.config });
  await addBotWithCardOn(home, 'sales', defer);
  await open();
  async function cardLanguage(locale: string) {
    const isChinese = locale === 'zh-CN';
    await home.cli('settings', 'language', isChinese ? 'zh' : 'en', '--state-dir', plugin.stateDir);
    await expect(page.locator('main')).toContainText(isChinese ? /✅ 完成|3 个工具/ : /✅ Done|3 tools/);
  }

  await shoot('pristine', { prepare: cardLanguage, files: [{ file: 'window', width: 1280, height: 800 }] });
  await page.setViewportSize({ width: 1320, height: 900 });
  await page.getByRole('checkbox', { name: 'Each tool as a message' }).check();
  await page.getByRole('slider').press('End');
  const card = { file: 'card', width: 1320, height: 900, selector: '.preview-chats' };
  await shoot('panel-open', { prepare: cardLanguage, files: [card] });
  await ui.tab('Changes').click();
  await page.getByRole('radio', { name: 'Diff' }).waitFor();
  await shoot('outline');
  await page.getByRole('radio', { name: 'Diff' }).check();
  await page.getByRole('searchbox').fill('turn api');
  await shoot('changes');
  await ui.tab('Card preview').click();
  await ui.action('Install').click();
  await shoot('install-dialog', { prepare: cardLanguage });
  await ui.button('Install, restart later').click();
  await expect(ui.headline).toHaveText('Restart to switch the card on');
  await shoot('restart-needed');
  await ui.action('Restart').click();
  await shoot('restart-dialog');
  await ui.button('Restart', ui.dialog).click();
  await ui.alert.waitFor();
  await shoot('restart-by-hand');

  await ui.tab('Test').click();
  states.leavePatchReport(plugin, states.REFUSED_TURN);
  await expect(ui.panel).toContainText('The test failed');
  await shoot('test-failed');
  states.leavePatchReport(plugin, states.GOOD_TURN);
  await expect(ui.headline).toHaveText('The card is on');
  await shoot('test-message');
  await ui.showDetails();
  await shoot('details', { atBottom: true });
  await ui.tab('Backups and activity').click();
  await ui.action('Roll back').click();
  await expect(ui.outcome).toHaveText('Rolled back');
  await ui.button('Restore: With the card 2026.9.5').waitFor();
  await shoot('rolled-back');
}

async function overview({ home, ui, open, shoot, defer }: Stage) {
  const cron = scratchCrontab(home);
  const { plugin, close } = await addHeldBot({ home });
  defer(close);
  await open();
  await ui.install('Install and restart');
  await expect(ui.outcome).toHaveText('Installed');
  await ui.panel.getByRole('radio', { name: 'Off', exact: true }).waitFor();
  await shoot('last-steps', { files: [{ file: 'last-steps', width: 960, height: 500 }] });
  await ui.panel.getByRole('radio', { name: 'Yes' }).click();
  // Elsewhere this would reach the developer's own scheduler.
  if (process.platform === 'linux') {
    await ui.panel.getByRole('radio', { name: 'On', exact: true }).click();
    await expect(ui.panel).toContainText('Not yet');
    await cron.tick();
  }
  await ui.action('Dismiss').click();
  states.leavePatchReport(plugin, states.GOOD_TURN);
  writeFile(join(plugin.stateDir, 'feishu-patch', 'usage.json'), JSON.stringify(madeUpUsage()));
  await ui.page.reload();
  await expect(ui.panel).toContainText(/Connected to Feishu.*Keep it on.*Budget 8,000/);
  await shoot('overview', { files: [{ file: 'overview', width: 1280, height: 800 }] });
  await shoot('overview-calls', { atBottom: true });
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
  await ui.button('Remove everything', ui.dialog).click();
  await ui.alert.waitFor();
  await shoot('removed');
}

async function scenes({ ui, open, shoot }: Stage) {
  const { page } = ui;
  await open();
  for (const id of SCENE_IDS.filter((other) => other !== 'tools')) {
    await page.getByRole('combobox', { name: 'Scene' }).selectOption(id);
    for (const panel of await ui.after.locator('summary').all()) await panel.click();
    if (id === 'thinking') await page.getByRole('slider').fill('30');
    await shoot(`scene-${id}`);
    if (id !== 'approval' && id !== 'question') continue;
    await ui.after.locator('summary').click();
    await page.getByRole('slider').fill('40');
    await shoot(`scene-${id}-waiting`);
  }
  await page.getByRole('radio', { name: 'Card settings' }).check();
  await page.getByText('More settings').click();
  await page.getByRole('group', { name: 'Stop button' }).getByRole('radio', { name: 'On' }).check();
  await shoot('more-settings');
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.getByRole('radio', { name: 'Desktop' }).check();
  await shoot('scene-desktop');
}

async function update({ home, ui, open, shoot, defer }: Stage) {
  const gateway = await states.runningGateway();
  defer(gateway.close);
  await states.patchAndLose(home, await home.addPlugin({ config: gateway.config }));
  await open();
  await ui.panel.getByText('Keep it on').first().waitFor();
  await shoot('lost');
}

async function waiting({ home, ui, open, shoot, defer }: Stage) {
  await states.addBusyBot(home, defer);
  await open();
  await ui.install('Install and restart');
  await ui.action('Restart now').waitFor();
  await shoot('waiting');
  await ui.action('Cancel').click();
  await ui.alert.waitFor();
  await shoot('restart-cancelled');
}

async function situations({ home, ui, open, shoot, defer }: Stage) {
  const kinds = await addEverySituation(home, defer);
  const at = join('extensions', 'feishu');
  states.patchWithEarlierRevision(
    await home.addPlugin({ stateDir: '.openclaw-off', version: '2026.9.4', at }),
  );
  await open(states.OBEY_PERMISSIONS);
  for (const kind of kinds) {
    await ui.bot(kind).click();
    await ui.panel.getByText(/A mock-up|Plugin file/).waitFor();
    await shoot(`situation-${kind}`);
  }
  await ui.bot('off').click();
  await ui.showDetails();
  await shoot('other-copies', { atBottom: true });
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
  await ui.install();
  await expect(ui.button('Continue anyway')).toBeVisible();
  await shoot('consent');
  await ui.button('Continue anyway').click();
  await expect(ui.steps.nth(2)).toContainText('under way');
  await shoot('checking');
  await expect(ui.outcome).toHaveText('Installed');
  await shoot('checked-and-installed');
  await ui.tool('Settings').click();
  await ui.button('Import a patch pack', ui.page.getByRole('main')).click();
  await shoot('import-pack');
  await ui.dialog.locator('input[accept]').setInputFiles(pack);
  await ui.alert.waitFor();
  await shoot('trust-pack');
}

export const TOURS: Record<string, (stage: Stage) => Promise<void>> = {
  journey,
  overview,
  nothing,
  scenes,
  update,
  waiting,
  situations,
  newBuild,
  fixes,
  alteredPlugins,
  forwarding,
  servers,
  manyBots,
};
