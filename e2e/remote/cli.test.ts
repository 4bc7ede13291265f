// feishu-patch --ssh, against the real sshd.
import { appendFileSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { COMMAND_ENTRY, readCommand } from '../../app/engine/command-copy';
import { sha256 } from '../../app/engine/hash';
import { AGENT_FOLDER } from '../../app/remote/protocol';
import { json } from '../cli/helpers';
import { CLI, Home, ROOT, writeFile } from '../support/home';
import { lacksSshd, startServer } from './sshd';

describe.skipIf(lacksSshd())('--ssh', () => {
  let server, sshd, plugin, admin, remote, copy;
  const reach = () => ['--ssh', `${sshd.user}@${sshd.host}:${sshd.port}`, '--identity', sshd.keyFile];

  beforeAll(async () => {
    server = await startServer();
    ({ sshd } = server);
    plugin = await server.home.addPlugin();
    writeFile(join(sshd.home, '.bashrc'), 'printf "Welcome!\\nno line end"; echo noise >&2\n');
    await sshd.own();
    admin = new Home();
    remote = { cli: (...args) => admin.cli(...reach(), ...args) };
    await remote.cli('status', '--host-key', sshd.hostKey);
    copy = join(sshd.home, AGENT_FOLDER, (await readCommand(ROOT)).id);
  });
  afterAll(async () => {
    admin?.remove();
    await server?.close();
  });

  it('prints what the command prints there, with its exit code', async () => {
    const asked = [
      ['status'],
      ['diff'],
      ['usage'],
      ['settings'],
      ['install', '--dry-run'],
      ['status', "/no 'such"],
    ];
    for (const args of asked) expect(await json(remote, ...args)).toEqual(await json(server.home, ...args));
    expect((await remote.cli('status')).stdout).toMatch(
      /next +feishu-patch --ssh \S+ --identity \S+ install/,
    );
  });

  it('installs and rolls back as the account', async () => {
    expect(await json(remote, 'install', plugin.stateDir)).toMatchObject({ exitCode: 0, changed: true });
    expect(plugin.hash()).not.toBe(sha256(plugin.pristine));
    expect(statSync(join(plugin.stateDir, 'feishu-patch')).uid).toBe(sshd.owner.uid);
    expect(await json(remote, 'repair')).toMatchObject({ exitCode: 0, changed: false });
    expect(await json(remote, 'rollback')).toMatchObject({ exitCode: 0, changed: true });
    expect(plugin.hash()).toBe(sha256(plugin.pristine));
  });

  it('copies the command once, and again in place of running a copy that was altered', async () => {
    const entry = join(copy, COMMAND_ENTRY);
    const { ino, mtimeMs } = statSync(entry);
    await remote.cli('status');
    expect(statSync(entry)).toMatchObject({ ino, mtimeMs });
    appendFileSync(entry, '\nprocess.exit(9);');
    expect(await json(remote, 'status')).toMatchObject({ exitCode: 0 });
    expect(readFileSync(entry).equals(readFileSync(CLI))).toBe(true);
  });

  it('leaves nothing there after remove, not even a process', async () => {
    expect(await json(remote, 'remove')).toMatchObject({ exitCode: 0, changed: true });
    await expect.poll(() => sshd.managers(), { timeout: 30_000 }).toEqual([]);
    expect(existsSync(join(plugin.stateDir, 'feishu-patch'))).toBe(false);
    expect(readdirSync(sshd.home).sort()).toEqual(['.bashrc', '.nvm', '.openclaw']);
  });
});
