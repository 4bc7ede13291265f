import { expect } from '@playwright/test';
import { addHeldBot } from '../support/held-bot';
import { lineTo } from '../remote/line';
import { json } from '../cli/helpers';
import { lacksSshd, startServer } from '../remote/sshd';
import { addServer, machineRow } from '../remote/window';
import { expectAccessible, test } from './fixtures';
import * as states from './states';

test.describe('a server', () => {
  test.skip(lacksSshd);

  test('is added by password, and an install that loses its connection shows its outcome later', async ({
    home,
    ui,
    open,
    defer,
  }) => {
    const { sshd, close, ...server } = await startServer();
    defer(close);
    const bot = await addHeldBot({ home: server.home, sshd });
    defer(bot.close);
    await sshd.own();
    const line = await lineTo(sshd.port);
    defer(() => line.close());
    await open({ env: home.env });

    const { host, user, password } = sshd;
    await addServer(ui, { host, port: line.port, user, password }, sshd.hostKey);
    await expect(ui.page.getByRole('heading', { level: 1 })).toContainText(`Default bot (${sshd.user}@`);
    await ui.tab('Changes').click();
    await expect(ui.panel).toContainText('Third-party libraries');

    const release = bot.hold('restart');
    await ui.install('Install and restart');
    await expect(ui.steps.filter({ hasText: /Restart.*under way/ })).toBeVisible();
    line.cut();
    await expect(ui.headline).toHaveText('The work goes on without you');
    await expect(machineRow(ui, sshd)).toContainText('Last seen');
    await expectAccessible(ui.page);
    release();
    await expect.poll(() => sshd.managers()).toEqual([]);
    line.isDown = false;
    await expect(ui.outcome).toHaveText('Installed');
    expect(bot.plugin.hash()).toBe(states.patchedHash(bot.plugin));

    // The password was not kept.
    await open({ env: home.env });
    await ui.action('Sign in').click();
    await ui.dialog.getByRole('textbox', { name: 'Password' }).fill(sshd.password);
    await ui.button('Connect').click();
    await expect(ui.action('Roll back')).toBeVisible();

    await machineRow(ui, sshd).click();
    await ui.button('Forget…').click();
    await ui.dialog.getByText('Remove all that this app put there').click();
    await ui.button('Forget', ui.dialog).click();
    await expect(ui.headline).toHaveText('No Feishu bot found');
    expect(states.isPristine(bot.plugin)).toBe(true);
  });

  test('takes its turn in Install on all, which outlives the page and goes on past a refusal', async ({
    home,
    ui,
    open,
    defer,
  }) => {
    const { sshd, close, ...server } = await startServer();
    defer(close);
    const own = await home.addPlugin();
    const [first, second, third] = [
      await server.home.addPlugin({ stateDir: '.openclaw-a' }),
      await server.home.addPlugin({ stateDir: '.openclaw-b' }),
      await server.home.addPlugin({ stateDir: '.openclaw-c' }),
    ];
    await sshd.own();
    await open({ env: home.env });
    await addServer(
      ui,
      { host: sshd.host, port: sshd.port, user: sshd.user, keyFile: sshd.keyFile },
      sshd.hostKey,
    );
    await expect(ui.dialog).toBeHidden();
    await ui.bots.first().click();
    await ui.page.getByRole('radio', { name: 'Nowhere' }).check();
    await ui.tool('Install on all').click();
    await expect(ui.dialog.getByRole('heading')).toHaveText('Install on 4 bots?');
    states.makeUnknown(second);
    await ui.button('Install', ui.dialog).click();
    await expect(ui.dialog.getByRole('heading')).toContainText(' of 4');
    await ui.page.reload();
    await expect(ui.dialog.getByRole('heading')).toHaveText('Installed on 3 of 4');
    await expect(ui.dialog.getByRole('listitem').first()).toContainText(/^b.*Failed/);
    await expect(ui.alert).toBeVisible();
    await expectAccessible(ui.page);
    expect([own.hash(), first.hash()]).toEqual([states.patchedHash(own), states.patchedHash(first)]);
    expect(third.hash()).toBe(states.patchedHash(third));
    expect(states.savedSettings(own)).toMatchObject({ toolDetail: 'never' });
    await ui.button('Close').click();
    await expect(ui.dialog).toBeHidden();
  });

  test('whose bot the card breaks ends Install on all, as it ends install --all', async ({
    home,
    ui,
    open,
    defer,
  }) => {
    const { sshd, close, ...server } = await startServer();
    defer(close);
    const fragile = await addHeldBot({ home: server.home, sshd });
    defer(fragile.close);
    fragile.makeFragile();
    const next = await server.home.addPlugin({ stateDir: '.openclaw-next' });
    await sshd.own();
    await open({ env: home.env });
    const { host, port, user, keyFile } = sshd;
    await addServer(ui, { host, port, user, keyFile }, sshd.hostKey);
    await ui.tool('Install on all').click();
    await ui.button('Install and restart', ui.dialog).click();
    await expect(ui.dialog.getByRole('heading')).toHaveText('Installed on 0 of 2', { timeout: 120_000 });
    await expect(ui.dialog.getByRole('listitem').last()).toContainText('Not tried');
    await expect(ui.dialog).toContainText(/It stopped at Default bot \(.+\)\. 1 bot was not tried/);
    await expect(ui.dialog.getByRole('alert')).toContainText('so the card was rolled back');
    await ui.button('Show this bot').click();
    await expect(ui.dialog).toBeHidden();
    await expect(ui.bots.first()).toHaveText(/^Default bot.*Failed, rolled back$/);
    await expect(ui.bots.first()).toHaveAttribute('aria-selected', 'true');

    const reach = ['--ssh', `${user}@${host}:${port}`, '--identity', keyFile];
    expect(await json(home, ...reach, 'install', '--all', '--restart')).toMatchObject({
      error: { code: 'rolled-back' },
      skipped: [{ bundle: next.bundle }],
    });
    expect([fragile.plugin, next].map(states.isPristine)).toEqual([true, true]);
  });
});
