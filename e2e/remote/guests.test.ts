// WSL and Docker, neither of which runs here: stand-in programs start a real `sh` in a scratch home, as they would.
import { chmodSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { mountedFolder } from '../../app/openclaw/guests';
import { writeFile } from '../support/home';
import { value } from '../support/manager';
import { scratchFolder, scratchHome } from '../support/scratch';
import { adminIn, eventually } from './admin';

/** A computer with one stand-in program, which is given as a shell script. `enter` runs a command in the guest. */
async function computerWith(program, script, os = 'linux') {
  const [home, guest, root] = [scratchHome(), scratchHome(), scratchFolder()];
  const plugin = await guest.addPlugin();
  const path = `${dirname(process.execPath)}:/usr/bin:/bin`;
  const enter = `enter() { [ -e '${root}/broken' ] && exit 126; exec env -i HOME='${guest.path}' PATH='${path}' FEISHU_PATCH_HOME_ONLY=1 "$@"; }`;
  const standIn = `#!/bin/sh\necho "$*" >> '${root}/calls'\n${enter}\n${script({ root, plugin })}\n`;
  chmodSync(writeFile(join(root, 'bin', program), standIn), 0o755);
  writeFile(join(root, 'var', 'run', 'docker.sock'), '');
  // No other program of those names can be found.
  for (const name of ['env', 'cat', 'iconv']) symlinkSync(`/usr/bin/${name}`, join(root, 'bin', name));
  const env = { ...home.env, FEISHU_PATCH_HOME_ONLY: '', DOCKER_HOST: '', PATH: join(root, 'bin') };
  const platform = { ...home.platform, os, env, systemRoot: root, wslRoot: join(root, 'wsl') };
  return {
    ...adminIn(home, { platform }),
    root,
    guest,
    plugin,
    calls: () => readFileSync(join(root, 'calls'), 'utf8'),
  };
}

const docker =
  (mountOf) =>
  ({ plugin }) => {
    const mounts = [{ Destination: plugin.stateDir, ...mountOf(plugin) }];
    const containers = [
      { name: '/openclaw-cli', image: 'openclaw:local', running: true, mounts },
      {
        name: '/gateway',
        image: 'openclaw:local',
        running: true,
        mounts,
        ports: { '18789/tcp': [{ HostPort: '1' }] },
      },
      { name: '/sandbox', image: 'openclaw-sandbox:slim', running: true, mounts: [] },
    ];
    return `case $1 in
      ps) echo a1 ;;
      inspect) printf '%s\\n' ${containers.map((one) => `'${JSON.stringify(one)}'`).join(' ')} ;;
      exec) [ "$2 $3 $5" = '-i -e gateway' ] && enter "$4" "$6" ;;
    esac`;
  };

const bound = docker(({ stateDir }) => ({ Type: 'bind', Source: `/host_mnt${stateDir}` }));

it('installs on a bot in a named volume, from inside its container and no other', async () => {
  const volume = docker(() => ({ Type: 'volume', Source: '/var/lib/docker/volumes/state/_data' }));
  const { manager, machine, target, plugin, calls } = await computerWith('docker', volume);
  expect(await value(manager.scan({}))).toMatchObject({ bots: [] });
  await eventually(machine).toMatchObject({ kind: 'docker', name: 'gateway', state: 'online' });
  const { after, restart } = await value(manager.install({ ...(await target()), restart: true }));
  expect(plugin.hash()).toBe(after);
  expect(restart).toMatchObject({ advice: { command: 'docker restart gateway' } });
  expect(calls().match(/^exec .*/gm)).toHaveLength(1);
});

it('lists a bind mount once, through its container', async () => {
  const { manager, scan, farBot } = await computerWith('docker', bound);
  expect((await value(manager.scan({}))).bots).toHaveLength(1);
  await eventually(farBot).toBeDefined();
  expect(await scan()).toMatchObject({ bots: [{ machineName: 'gateway' }], installs: [{}] });
});

it('keeps to the mounted folder where the manager cannot start inside', async () => {
  const { manager, scan, root, events, plugin } = await computerWith('docker', bound);
  writeFile(join(root, 'broken'), '');
  await manager.scan({});
  await eventually(() => events).not.toEqual([]);
  const { machines, installs } = await scan();
  expect(machines).toEqual([]);
  await value(manager.install({ id: installs[0].id, seen: installs[0].sha256 }));
  expect(plugin.hash()).not.toBe(sha256(plugin.pristine));
});

it('enters a running WSL distro that has an OpenClaw, and lets go of it once it has stopped', async () => {
  const wsl = ({ root }) => `case $1 in
    --list) cat '${root}/running' | iconv -t UTF-16LE ;;
    --distribution) [ "$2 $3" = 'Ubuntu --exec' ] && shift 3 && enter "$@" ;;
  esac`;
  const { manager, machine, target, root, plugin, calls } = await computerWith('wsl.exe', wsl, 'win32');
  writeFile(join(root, 'running'), 'docker-desktop\r\nUbuntu\r\n');
  mkdirSync(join(root, 'wsl', 'Ubuntu', 'home', 'li', '.openclaw'), { recursive: true });
  await manager.scan({});
  await eventually(machine).toMatchObject({ kind: 'wsl', name: 'Ubuntu', state: 'online' });
  expect((await value(manager.install(await target()))).after).toBe(plugin.hash());

  rmSync(join(root, 'running'));
  await manager.scan({});
  await eventually(machine).toBeUndefined();
  expect(calls().match(/^--distribution .*/gm)).toHaveLength(1);
});

it.each([
  ['/host_mnt/c/Users/li/.openclaw', 'win32', 'C:\\Users\\li\\.openclaw'],
  ['/run/desktop/mnt/host/d/bots/.openclaw', 'win32', 'D:\\bots\\.openclaw'],
  ['/run/desktop/mnt/host/wsl/docker-desktop-bind-mounts/Ubuntu/ab12', 'win32', null],
  ['C:\\Users\\li\\.openclaw', 'win32', 'C:\\Users\\li\\.openclaw'],
  ['/host_mnt/Users/li/.openclaw', 'darwin', '/Users/li/.openclaw'],
  ['/run/desktop/mnt/host/c/bots/.openclaw', 'linux', '/mnt/c/bots/.openclaw'],
  ['/srv/.openclaw', 'linux', '/srv/.openclaw'],
])('takes the mount %s on %s for %s', (source, os, folder) => {
  expect(mountedFolder(source, os)).toBe(folder);
});
