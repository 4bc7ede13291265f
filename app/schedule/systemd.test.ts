// The timer under a real `systemd --user`.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { writeFile } from '../../e2e/support/home';
import { scratchHome } from '../../e2e/support/scratch';
import { lacksSystemd, startSystemd } from '../../e2e/support/systemd';
import { systemd as scheduler } from './systemd';

it.skipIf(lacksSystemd()).each([
  ['nowhere', false, false],
  ['for the whole session', true, true],
  ['in the shell alone', true, false],
  ['for systemd alone', false, true],
])('runs a job from an awkward path, with XDG_CONFIG_HOME set %s', async (_, inShell, inSystemd) => {
  const home = scratchHome();
  const moved = { XDG_CONFIG_HOME: join(home.path, 'config') };
  const systemd = await startSystemd(home.path, { PATH: process.env.PATH, ...(inSystemd && moved) });
  onTestFinished(() => systemd.close());
  const platform = { ...home.platform, env: { ...home.env, ...systemd.env, ...(inShell && moved) } };
  const launcher = writeFile(
    join(home.path, `it's 100% %h "odd" \\ $HOME \`c\``, 'launch.sh'),
    'touch "$0.ran"',
  );
  const job = { name: 'feishu-patch-test', launcher };
  const timer = `${job.name}.timer`;

  await scheduler.add(platform, job);
  expect(await scheduler.has(platform, job)).toBe(true);
  // It is to start again with the next session.
  await systemd.systemctl('daemon-reload');
  expect(systemd.property('timers.target', 'Wants')).toContain(timer);
  await systemd.systemctl('start', systemd.property(timer, 'Unit'));
  expect(existsSync(`${launcher}.ran`)).toBe(true);

  await scheduler.remove(platform, job);
  expect([await scheduler.has(platform, job), systemd.property(timer, 'LoadState')]).toEqual([
    false,
    'not-found',
  ]);
  expect(systemd.property('timers.target', 'Wants')).not.toContain(timer);
});
