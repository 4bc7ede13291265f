// Windows' ways into a place. `wsl.exe` and `docker` are scripts that lead into a real Linux machine.
import { chmodSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { quoted } from '../../app/remote/transport/shell';
import { addAccountBot, addContainerBot } from '../linux/light-bot';
import { lacksLinux } from '../linux/linux';
import { writeFile } from '../support/home';
import { value } from '../support/manager';
import { scratchFolder, scratchHome } from '../support/scratch';
import { adminIn, eventually } from './admin';
import { scratchLinux } from './places';

/** `programs` gives each stand-in's script, in which `enter` runs a command on the machine with our variables. */
function windowsBeside(linux, programs) {
  const [home, bin] = [scratchHome(), scratchFolder()];
  const enter = `enter() {
    exec ${quoted(...linux.command(['env']))} "FEISHU_PATCH_SCRIPT=$FEISHU_PATCH_SCRIPT" "FEISHU_PATCH_FAILURE=$FEISHU_PATCH_FAILURE" "$@"
  }`;
  for (const [name, script] of Object.entries(programs))
    chmodSync(writeFile(join(bin, name), `#!/bin/sh\n${enter}\n${script}\n`), 0o755);
  symlinkSync('/usr/bin/iconv', join(bin, 'iconv'));
  const env = { ...home.env, FEISHU_PATCH_HOME_ONLY: '', DOCKER_HOST: '', PATH: bin };
  return adminIn(home, { platform: { ...home.platform, os: 'win32', env, systemRoot: bin } });
}

const DOCKER = 'enter docker "$@"';

describe.skipIf(lacksLinux())('from Windows', () => {
  it('a running distro’s bots are managed as their accounts, and it is not entered once it has stopped', async () => {
    const linux = await scratchLinux({ hasNode: false, hasDocker: true });
    const bot = await addAccountBot(linux, await linux.addAccount('li', { systemd: true }));
    await addContainerBot(linux, { name: 'desktop', state: 'volume' });
    const [running, calls] = ['running', 'calls'].map((name) => writeFile(join(scratchFolder(), name), ''));
    writeFileSync(running, 'docker-desktop\r\nUbuntu\r\n');
    const { manager, scan } = windowsBeside(linux, {
      docker: DOCKER,
      'wsl.exe': `case "$1 $2 $3 $4 $5" in
        '--list --running --quiet  ') iconv -t UTF-16LE ${running} ;;
        '--distribution Ubuntu --user root --exec') echo entered >>${calls}; shift 5; enter "$@" ;;
        *) exit 1 ;;
      esac`,
    });
    const names = async () => (await scan()).bots.map(({ machineName }) => machineName);
    await manager.scan({});
    await eventually(names).toEqual(['desktop', 'li · Ubuntu']);

    const { bots, installs } = await scan();
    expect(bots[1]).toMatchObject({ account: 'li', stateDir: '\\\\wsl$\\Ubuntu\\home\\li\\.openclaw' });
    const { id, sha256: seen } = installs.find(({ botId }) => botId === bots[1].id);
    expect(await value(manager.install({ id, seen, restart: true }))).toMatchObject({
      restart: { result: 'healthy', by: 'service' },
    });
    expect(bot.loads()).toEqual(['pristine', 'patched']);

    writeFileSync(running, '');
    writeFileSync(calls, '');
    await manager.scan({});
    await eventually(names).toEqual(['desktop']);
    expect(readFileSync(calls, 'utf8')).toBe('');
  });

  it('a container is restarted, and a patch that stops it is taken back', async () => {
    const linux = await scratchLinux({ hasDocker: true });
    const bot = await addContainerBot(linux, { name: 'bot', state: 'volume', restart: 'no' });
    bot.onPatch('crash');
    const { manager, target, farBot } = windowsBeside(linux, { docker: DOCKER });
    await manager.scan({});
    await eventually(farBot).toBeDefined();
    expect(await manager.install({ ...(await target()), restart: true })).toMatchObject({
      problem: { code: 'rolled-back' },
    });
    expect(bot.loads()).toEqual(['pristine', 'patched', 'pristine']);
  });
});
