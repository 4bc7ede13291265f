// The list puts what needs attention first, and holds still while it is in use.
import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { lacksSshd, startServer } from '../remote/sshd';
import { addServer } from '../remote/window';
import { addHeldBot } from '../support/held-bot';
import { expectAccessible, test } from './fixtures';
import { addBot, addBotWithCardOn, addManyBots, countToday } from './many-bots';
import * as states from './states';

test.use({ viewport: { width: 900, height: 600 } });

const count = ({ page }) => page.getByRole('button', { name: /needs? attention/ });
const title = ({ page }) => page.getByRole('heading', { level: 1 });
const toneOf = (row) => row.locator('[data-tone]');

test('a bot whose card is on and that lost an answer is not shown as calm', async ({
  home,
  ui,
  open,
  defer,
}) => {
  await addBotWithCardOn(home, 'default', defer);
  const sales = await addBotWithCardOn(home, 'sales', defer);
  await open();
  await expect(ui.bots).toHaveText([/^Default bot.*On$/, /^sales.*On$/]);
  await expect(count(ui)).toHaveCount(0);

  countToday(sales, { failures: 1 });
  await expect(ui.bots).toHaveText([/^sales.*Answers not delivered$/, /^Default bot.*On$/]);
  await expect(toneOf(ui.bot('sales'))).toHaveAttribute('data-tone', 'warn');
  await expect(count(ui)).toHaveText('1 needs attention');
  await expect(title(ui)).toHaveText('Default bot');
  await count(ui).click();
  await expect(title(ui)).toHaveText('sales');
  await expect(ui.headline).toHaveText('The card is on');
  await expect(ui.status).toHaveAttribute('data-tone', 'warn');
});

test('a quota about to run out needs attention, unless the plan is a paid one', async ({
  home,
  ui,
  open,
  page,
  defer,
}) => {
  await addBot(home, 'default');
  countToday(await addBotWithCardOn(home, 'sales', defer), { calls: 10_000 });
  await open();
  await expect(ui.bots).toHaveText([/^sales.*Quota running out$/, /^Default bot/]);
  await expect(title(ui)).toHaveText('sales');
  await page.getByRole('radio', { name: 'No', exact: true }).click();
  await expect(ui.bots).toHaveText([/^Default bot/, /^sales.*On$/]);
});

test('a bot that is not connected to Feishu is found without being opened', async ({
  home,
  ui,
  open,
  defer,
}) => {
  await states.patchAndLose(home, await addBot(home, 'alerts'));
  const { plugin } = await states.addBusyBot(home, defer, { connected: false });
  await states.patch(home, plugin);
  states.leavePatchReport(plugin, states.GOOD_TURN);
  await open({ env: home.env });
  await expect(ui.bot('Default bot')).toContainText('Not connected to Feishu');
  await expect(count(ui)).toHaveText('2 need attention');
  await expect(title(ui)).toHaveText('alerts');
});

test('a failed install needs attention until it is dismissed', async ({ home, ui, open }) => {
  await addBot(home, 'default');
  const sales = await addBot(home, 'sales');
  await open();
  await ui.bot('sales').click();
  await ui.action('Install').click();
  states.makeUnknown(sales);
  await ui.button('Install', ui.dialog).click();
  await expect(ui.bots).toHaveText([/^sales.*Install failed$/, /^Default bot/]);
  await expect(ui.status).toHaveAttribute('data-tone', 'bad');
  await ui.button('Dismiss', ui.alert).click();
  await expect(ui.bots).toHaveText([/^Default bot/, /^sales.*Not installed$/]);
  await expect(count(ui)).toHaveCount(0);
});

test('a row keeps its place under the pointer and under the keys', async ({
  home,
  ui,
  open,
  page,
  defer,
}) => {
  await addBot(home, 'default');
  const sales = await addBotWithCardOn(home, 'sales', defer);
  const patched = states.bytesOf(sales);
  await open();
  await ui.bot('sales').click();
  writeFileSync(sales.bundle, sales.pristine);
  await expect(count(ui)).toHaveText('1 needs attention');
  await expect(ui.bots).toHaveText([/^Default bot/, /^sales.*Removed by an update/]);
  await title(ui).hover();
  await expect(ui.bots).toHaveText([/^sales/, /^Default bot/]);
  await expect(ui.bot('sales')).toBeFocused();

  await page.keyboard.press('ArrowDown');
  writeFileSync(sales.bundle, patched);
  await expect(ui.bots).toHaveText([/^sales.*On$/, /^Default bot/]);
  await page.keyboard.press('Tab');
  await expect(ui.bots).toHaveText([/^Default bot/, /^sales/]);
});

test('a row keeps its place while its operation runs', async ({ home, ui, open, defer }) => {
  await addBotWithCardOn(home, 'alerts', defer);
  const bot = await addHeldBot({ home });
  defer(bot.close);
  await states.patch(home, await addBot(home, 'stopped'));
  await states.patchAndLose(home, bot.plugin);
  await open({ env: home.env });
  const release = bot.hold('restart');
  await ui.action('Put it back and restart').click();
  await expect(ui.steps.filter({ hasText: /Restart.*under way/ })).toBeVisible();
  await expect(ui.bots).toHaveText([/^Default bot.*Putting the card back/, /^stopped/, /^alerts/]);
  release();
  await expect(ui.bots).toHaveText([/^stopped/, /^Default bot.*On$/, /^alerts/]);
});

test.describe('with servers', () => {
  test.skip(lacksSshd);

  test('nineteen bots: those that need attention lead, each once and with its machine', async ({
    home,
    ui,
    open,
    page,
    defer,
  }) => {
    test.slow();
    const { east, lineToWest, connect } = await addManyBots(home, defer);
    await open({ env: home.env });
    await expect(title(ui)).toHaveText('travel');
    await connect(ui);
    await count(ui).click();
    await expect(count(ui)).toHaveText('4 need attention');
    await expect(ui.bots).toHaveCount(19);
    const leading = [
      /^travelThis computer.*Permission missing$/,
      new RegExp(`^Default bot.*:${lineToWest.port}.*Removed by an update$`),
      /^salesThis computer.*Answers not delivered$/,
      new RegExp(`^Default bot.*:${east.sshd.port}.*Installed, bot stopped$`),
    ];
    for (const [index, words] of leading.entries()) {
      await expect(ui.bots.nth(index)).toHaveText(words);
      await expect(ui.bots.nth(index)).toBeInViewport({ ratio: 1 });
      await expect(toneOf(ui.bots.nth(index))).toHaveAttribute('data-tone', index < 2 ? 'bad' : 'warn');
    }
    await expect(ui.tool('Install on all')).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);

    const rows = await page.getByRole('listbox').getByRole('option').all();
    expect(rows).toHaveLength(21);
    await rows[0].focus();
    for (const row of rows.slice(1)) {
      await page.keyboard.press('ArrowDown');
      await expect(row).toBeFocused();
      await expect(row).toHaveAttribute('aria-selected', 'true');
    }
    await expect(count(ui)).toBeInViewport();

    lineToWest.cut();
    await expect(ui.bots).toHaveCount(14);
    await count(ui).click();
    await expect(count(ui)).toHaveText('4 need attention');
    await expect(rows[3]).toHaveText(new RegExp(`:${lineToWest.port}Not connectedLast seen`));
    await expect(toneOf(rows[3])).toHaveAttribute('data-tone', 'warn');
  });

  test('the window opens on a server’s broken bot, unless the user has begun to use it', async ({
    home,
    ui,
    open,
    page,
    defer,
  }) => {
    const { sshd, close, ...server } = await startServer();
    defer(close);
    await addBot(home, 'default');
    await states.patchAndLose(server.home, await addBot(server.home, 'support'));
    await sshd.own();
    const { host, port, user, keyFile } = sshd;
    await open({ env: home.env });
    await addServer(ui, { host, port, user, keyFile }, sshd.hostKey);
    await expect(ui.dialog).toBeHidden();

    await open({ env: home.env });
    await expect(title(ui)).toHaveText(/^support/);

    let hasClicked = false;
    await page.route('**/call/scan', async (route) => {
      const reply = await (await route.fetch()).json();
      // The server's answer is kept from the page until the click.
      if (!hasClicked) reply.value.bots = reply.value.bots.filter(({ machineId }) => !machineId);
      await route.fulfill({ json: reply });
    });
    await open({ env: home.env });
    await ui.tab('Changes').click();
    hasClicked = true;
    await ui.tool('Look again').click();
    await expect(ui.bots).toHaveText([/^support/, /^Default bot/]);
    await expect(title(ui)).toHaveText('Default bot');
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });
});
