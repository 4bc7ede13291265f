import { expect } from '@playwright/test';
import { addAccountBot, addContainerBot } from '../linux/light-bot';
import { lacksLinux, startLinux } from '../linux/linux';
import { addServer } from '../remote/window';
import { expectAccessible, test } from './fixtures';

test.skip(lacksLinux);
test.use({ viewport: { width: 900, height: 600 } });

test('a bot that leaves its account’s group says where it is, and leaves no empty heading', async ({
  home,
  ui,
  open,
  page,
  defer,
}) => {
  const linux = await startLinux({ hasNode: false, hasDocker: true });
  defer(() => linux.close());
  await addAccountBot(linux, await linux.addAccount('claw'), { as: 'stopped' });
  await addContainerBot(linux, { name: 'sales' });
  await addContainerBot(linux, { name: 'support', state: 'volume' });
  await open({ env: home.env });
  const { host, port, user, keyFile, hostKey } = linux;
  await addServer(ui, { host, port, user, keyFile }, hostKey);
  await expect(ui.dialog).toBeHidden({ timeout: 120_000 });
  const rows = page.getByRole('listbox').getByRole('option');
  const bot = /^Default bot.*Not installed$/;
  await expect(rows).toHaveText([/^root@/, 'claw', bot, 'sales', bot, 'support', bot]);

  await ui.tool('Install on all').click();
  await expect(ui.dialog.getByRole('listitem').filter({ hasText: 'Default bot' })).toHaveText([
    /claw.*Runs as the account claw/,
    /sales.*Runs as the account node/,
    /support.*Runs as the account node/,
  ]);
  await ui.dialog.getByRole('checkbox', { name: 'support' }).uncheck();
  await ui.button('Install and restart', ui.dialog).click();
  await expect(ui.dialog.getByRole('heading')).toHaveText('Installed on 2 of 2', { timeout: 120_000 });
  await ui.button('Close').click();
  await expect(rows).toHaveText([
    /^Default botclaw · root@.*bot stopped$/,
    /^root@/,
    'sales',
    /On$/,
    'support',
    bot,
  ]);
  await expectAccessible(page);
});
