// Each fix, made on a real OpenClaw, which is then asked whether it loads the plugin.
import { execSync } from 'node:child_process';
import { chmodSync, chownSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { json } from '../cli/helpers';
import { SESSION_PER_PERSON } from '../rig/config';
import { REGISTRY_ENV } from '../rig/home';
import { prepareRig } from '../rig/rig';
import { cliWith, writeFile } from '../support/home';
import { lacks } from '../support/needs';

async function setUp(options, env = {}) {
  const rig = await prepareRig({
    patched: true,
    ...options,
    config: { ...SESSION_PER_PERSON, ...options?.config },
  });
  onTestFinished(() => rig.close());
  const path = join(rig.stateDir, 'openclaw.json');
  const run = (...args) => json({ cli: cliWith({ ...rig.env, ...env }) }, ...args);
  return {
    ...{ rig, path, run },
    config: () => JSON.parse(readFileSync(path, 'utf8')),
    findings: async () => (await run('doctor')).findings.filter(({ code }) => code !== 'not-running'),
    async isLoaded() {
      const { stdout } = await rig.openclaw('plugins', 'list', '--json');
      return JSON.parse(stdout.slice(stdout.indexOf('{'))).plugins.some(
        ({ id, status }) => id === 'feishu' && status === 'loaded',
      );
    },
  };
}

const codes = (findings) => findings.map(({ code }) => code);

describe.skipIf(lacks(process.platform !== 'win32', 'a POSIX system'))('doctor --fix', () => {
  it('mends every switch of a config, asks for the deliberate ones, and changes nothing else', async () => {
    const { path, run, config, findings, isLoaded } = await setUp({
      accounts: { sales: { enabled: false } },
      config: {
        channels: {
          feishu: { enabled: false, streaming: { mode: 'off', chunkMode: 'newline' }, renderMode: 'raw' },
        },
        plugins: {
          enabled: false,
          deny: ['feishu'],
          allow: ['memory-core'],
          entries: { feishu: { enabled: false } },
        },
        messages: { groupChat: { visibleReplies: 'message_tool' } },
      },
    });
    const before = config();
    expect(await run('doctor', '--fix')).toMatchObject({ exitCode: 1, changed: true });
    expect(codes(await findings())).toEqual([
      ...Array(4).fill('plugin-disabled'),
      'channel-off',
      'account-off',
      'message-tool',
    ]);
    expect((await run('doctor', '--fix', '--yes')).fixes).toMatchObject(Array(7).fill({ made: true }));
    expect([await findings(), await isLoaded()]).toEqual([[], true]);

    const expected = structuredClone(before);
    Object.assign(expected.plugins, { enabled: true, deny: [], allow: ['memory-core', 'feishu'] });
    Object.assign(expected.channels.feishu, { enabled: true, renderMode: 'auto' });
    expected.plugins.entries.feishu.enabled = expected.channels.feishu.accounts.sales.enabled = true;
    expected.channels.feishu.streaming.mode = 'partial';
    expected.messages.groupChat.visibleReplies = 'automatic';
    expect(config()).toEqual(expected);

    // Someone has saved the config since, so only the one key goes back.
    writeFileSync(path, JSON.stringify({ ...config(), ui: { seamColor: '#336699' } }));
    await run('doctor', '--undo');
    expect(config()).toMatchObject({
      ui: { seamColor: '#336699' },
      messages: { groupChat: { visibleReplies: 'message_tool' } },
    });
  });

  it('mends the older form of a config, keeps a private backup, and undoes to the very bytes', async () => {
    const { rig, path, run, findings } = await setUp({
      version: '2026.7.35',
      config: { channels: { feishu: { streaming: false } }, plugins: { deny: ['feishu'] } },
    });
    const bin = join(rig.home, 'bin');
    const launcher = `#!/bin/sh\nexec "${rig.host.node}" "${join(rig.host.core, 'openclaw.mjs')}" "$@"\n`;
    chmodSync(writeFile(join(bin, 'openclaw'), launcher), 0o755);
    // The command that we offer for forwarding is one that OpenClaw takes.
    execSync((await findings())[0].command, {
      env: { ...rig.env, PATH: bin + delimiter + rig.env.PATH },
      stdio: 'pipe',
    });
    expect(codes(await findings())).toEqual(['streaming-off']);

    const saved = `// Ask Wang before you change this.\n${readFileSync(path, 'utf8')}`;
    writeFileSync(path, saved);
    expect(await run('doctor', '--fix', '--yes')).toMatchObject({ exitCode: 0, changed: true });
    expect(readFileSync(path, 'utf8')).toBe(saved.replace('"streaming": false', '"streaming": true'));
    const fixes = join(rig.stateDir, 'feishu-patch', 'fixes');
    expect(statSync(join(fixes, readdirSync(fixes)[0], '0.before')).mode & 0o777).toBe(0o600);
    expect(await run('doctor', '--undo')).toMatchObject({ exitCode: 0, changed: true });
    expect(readFileSync(path, 'utf8')).toBe(saved);
  });

  it.skipIf(lacks(process.getuid?.() === 0, 'root'))(
    'mends the mode and the owner for which OpenClaw refuses the plugin',
    async () => {
      const { rig, run, findings, isLoaded } = await setUp();
      const [{ pluginRoot }] = (await run('status')).installs;
      chmodSync(pluginRoot, 0o777);
      chownSync(join(pluginRoot, 'dist', 'index.js'), 4242, 4242);
      expect([codes(await findings()), await isLoaded()]).toEqual([['plugin-refused'], false]);
      expect(await run('doctor', '--fix')).toMatchObject({ exitCode: 0, changed: true });
      rmSync(join(rig.stateDir, 'state'), { recursive: true, force: true });
      expect([await findings(), await isLoaded()]).toEqual([[], true]);
    },
  );

  it('reinstalls a plugin that is cut short and has no backup', async () => {
    const { rig, run } = await setUp({ patched: false }, REGISTRY_ENV);
    const whole = readFileSync(rig.bundle);
    writeFileSync(rig.bundle, whole.subarray(0, 9000));
    expect(await run('doctor', '--fix', '--yes')).toMatchObject({ exitCode: 0, fixes: [{ made: true }] });
    expect(readFileSync(rig.bundle).equals(whole)).toBe(true);
  });
});
