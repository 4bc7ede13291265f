// The screens of servers, for e2e/window/screenshots.ts.
import { expect } from '@playwright/test';
import type { Stage } from '../window/tours';
import { addHeldBot } from '../support/held-bot';
import { lineTo } from './line';
import { startServer } from './sshd';
import { fillInServer, machineRow } from './window';

export async function servers({ home, ui, open, shoot, defer }: Stage): Promise<void> {
  const { sshd, close, ...server } = await startServer();
  defer(close);
  const bot = await addHeldBot({ home: server.home, sshd });
  defer(bot.close);
  await sshd.own();
  const line = await lineTo(sshd.port);
  defer(() => line.close());
  await home.addPlugin();
  await open();

  await fillInServer(ui, { host: sshd.host, port: line.port, user: sshd.user, password: sshd.password });
  await shoot('add-server', { files: [{ file: 'add-server', width: 960, height: 600, selector: 'dialog' }] });
  await ui.button('Connect').click();
  await expect(ui.dialog).toContainText(sshd.hostKey);
  await shoot('host-key');
  await ui.button('Trust and connect').click();
  await expect(ui.dialog).toBeHidden({ timeout: 60_000 });
  await shoot('server-bot');

  const release = bot.hold('restart');
  await ui.tool('Install on all').click();
  await shoot('install-all');
  await ui.button('Install and restart', ui.dialog).click();
  await expect(ui.dialog).toContainText('2 of 2', { timeout: 60_000 });
  await shoot('install-all-running');
  line.cut();
  await ui.alert.waitFor();
  await shoot('install-all-stopped');
  await ui.button('Show this bot').first().click();
  await shoot('server-lost');
  release();
  await machineRow(ui, sshd).click();
  await ui.button('Forget…').click();
  await shoot('forget-server');
}
