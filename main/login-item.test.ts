import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { lacks } from '../e2e/support/needs';
import { scratchFolder } from '../e2e/support/scratch';
import { findOnPath } from '../scripts/programs';
import { APP_ID, setLoginItem } from './login-item';

const AWKWARD = `/opt/飞书 "a" 'b' $HOME \`c\` 100% <d> & e\\f`;

const host = (platform, ...command) => ({
  platform,
  home: scratchFolder(),
  env: {},
  command,
  setLoginItemSettings: vi.fn(),
});

it.skipIf(lacks(Boolean(findOnPath('gio')), 'GLib’s gio'))(
  'writes a desktop entry that GLib starts with the very same arguments',
  async () => {
    const linux = host('linux');
    const [script, seen] = ['app.cjs', 'seen.json'].map((name) => join(linux.home, name));
    writeFileSync(
      script,
      `require('fs').writeFileSync(process.env.SEEN, JSON.stringify(process.argv.slice(2)))`,
    );
    await setLoginItem(true, { ...linux, command: [process.execPath, script, AWKWARD] });
    execFileSync('gio', ['launch', join(linux.home, '.config', 'autostart', `${APP_ID}.desktop`)], {
      env: { PATH: process.env.PATH, HOME: linux.home, SEEN: seen, DBUS_SESSION_BUS_ADDRESS: 'disabled:' },
    });
    await vi.waitFor(() => expect(JSON.parse(readFileSync(seen, 'utf8'))).toEqual([AWKWARD, '--hidden']));
  },
);

it.skipIf(lacks(Boolean(findOnPath('python3')), 'python3'))(
  'writes a launch agent that reads back as a property list',
  async () => {
    const mac = host('darwin', AWKWARD);
    await setLoginItem(true, mac);
    const parse = 'import json, plistlib, sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))';
    const input = readFileSync(join(mac.home, 'Library', 'LaunchAgents', `${APP_ID}.plist`));
    expect(JSON.parse(execFileSync('python3', ['-c', parse], { input }))).toMatchObject({
      ProgramArguments: [AWKWARD, '--hidden'],
      RunAtLoad: true,
    });
  },
);

it('follows XDG_CONFIG_HOME, and takes the entry away again', async () => {
  const linux = { ...host('linux', '/opt/app'), env: { XDG_CONFIG_HOME: scratchFolder() } };
  const entries = () => readdirSync(join(linux.env.XDG_CONFIG_HOME, 'autostart'));
  await setLoginItem(true, linux);
  expect(entries()).toHaveLength(1);
  await setLoginItem(false, linux);
  await setLoginItem(false, linux);
  expect(entries()).toEqual([]);
  expect(existsSync(join(linux.home, '.config'))).toBe(false);
});

it('leaves Windows’ registry, and the quoting, to Electron', async () => {
  const windows = host('win32', 'C:\\electron.exe', 'C:\\My Code');
  await setLoginItem(true, windows);
  expect(windows.setLoginItemSettings.mock.calls).toEqual([
    [{ openAtLogin: true, path: 'C:\\electron.exe', args: ['C:\\My Code', '--hidden'] }],
  ]);
});

it('uses the installer’s app id', () => {
  expect(readFileSync('electron-builder.yml', 'utf8')).toContain(`\nappId: ${APP_ID}\n`);
});
