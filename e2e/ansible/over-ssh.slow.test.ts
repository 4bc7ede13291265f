// The playbook, run by the real Ansible over the real sshd, as an account that is not root.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { COMMAND_ENTRY, placeCommand, readCommand } from '../../app/engine/command-copy';
import { run } from '../../app/openclaw/run';
import { findOnPath } from '../../scripts/programs';
import { lacksSshd, startServer } from '../remote/sshd';
import { ROOT, writeFile } from '../support/home';
import { lacks } from '../support/needs';
import { scratchHome } from '../support/scratch';
import { isPristine, patchedHash } from '../window/states';

const ansible = findOnPath('ansible-playbook');

it.skipIf(lacks(Boolean(ansible), 'Ansible') || lacksSshd())('installs and rolls back over SSH', async () => {
  const { sshd, home, close } = await startServer();
  onTestFinished(close);
  const plugin = await home.addPlugin();
  const command = await placeCommand(await readCommand(ROOT), join(home.path, 'command'));
  await sshd.own();

  const admin = scratchHome();
  const hostKey = readFileSync(join(sshd.folder, 'host-key.pub'), 'utf8');
  const knownHosts = writeFile(join(sshd.folder, 'known_hosts'), `[${sshd.host}]:${sshd.port} ${hostKey}`);
  const server = {
    ansible_host: sshd.host,
    ansible_port: sshd.port,
    ansible_user: sshd.user,
    ansible_ssh_private_key_file: sshd.keyFile,
    // In place of Ansible's own, which would leave a master connection running.
    ansible_ssh_args: `-F /dev/null -o UserKnownHostsFile=${knownHosts} -o IdentitiesOnly=yes -o IdentityAgent=none`,
    ansible_python_interpreter: '/usr/bin/python3',
    ansible_pipelining: true,
    feishu_patch_command: [sshd.node, join(command, COMMAND_ENTRY)],
  };
  const inventory = writeFile(join(admin.path, 'hosts.json'), JSON.stringify({ all: { hosts: { server } } }));
  async function play(tag) {
    const playbook = join(ROOT, 'ansible', 'feishu-patch.yml');
    const env = { ...admin.env, LC_ALL: 'C.UTF-8' };
    const played = await run([ansible, '-i', inventory, playbook, `--tags=${tag}`], {
      env,
      timeoutMs: 200_000,
    });
    expect(played.exitCode, played.stdout + played.stderr).toBe(0);
    return played.stdout;
  }

  expect(await play('install')).toContain('default: 2026.9.5 patched');
  expect(plugin.hash()).toBe(patchedHash(plugin));
  expect(statSync(join(plugin.stateDir, 'feishu-patch')).uid).toBe(sshd.owner.uid);
  expect(await play('rollback')).toContain('default: 2026.9.5 pristine');
  expect(isPristine(plugin)).toBe(true);
});
