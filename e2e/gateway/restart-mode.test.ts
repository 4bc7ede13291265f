// What a gateway would do on a request to restart, judged from real processes under a real systemd.
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { tryReadText } from '../../app/common/read';
import { restartModeOf } from '../../app/openclaw/restart-mode';
import { Home, writeFile } from '../support/home';
import { lacksSystemd, startSystemd, unitPath } from '../support/systemd';

describe.skipIf(lacksSystemd())('a process that a unit has started', () => {
  let home, systemd;
  beforeAll(async () => {
    home = new Home();
    systemd = await startSystemd(home.path, { PATH: process.env.PATH });
  });
  afterAll(async () => {
    await systemd?.close();
    home?.remove();
  });

  /** `depth` is the number of shells between the unit's main process and this one. */
  it.each([
    ['always', 'Restart=always', 0, 'new-process'],
    ['child', 'Restart=always', 1, 'new-process'],
    ['terminal', 'Restart=always', 2, 'stays-down'],
    ['on-failure', 'Restart=on-failure', 0, 'stays-down'],
    ['no-respawn', 'Environment=OPENCLAW_NO_RESPAWN=1', 2, 'same-process'],
    ['external', 'Environment=OPENCLAW_SUPERVISOR_MODE=external', 2, 'new-process'],
  ])('%s: with %s, at depth %i, is %s', async (name, setting, depth, mode) => {
    const script = writeFile(
      `${home.path}/${name}.sh`,
      'if [ "$1" = 0 ]; then echo $$ >"$0.pid"; exec sleep infinity; fi\nsh "$0" $(($1 - 1)) &\nwait\n',
    );
    const unit = `[Service]\nExecStart=/bin/sh "${script}" ${depth}\n${setting}\n`;
    writeFile(unitPath(home.path, `${name}.service`), unit);
    await systemd.systemctl('start', name);
    const pid = await vi.waitUntil(() => Number(tryReadText(`${script}.pid`)), { timeout: 60_000 });

    const platform = { ...home.platform, env: { ...home.env, ...systemd.env } };
    expect(await restartModeOf({ node: process.execPath, platform }, pid)).toBe(mode);
  });
});
