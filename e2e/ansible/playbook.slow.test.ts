// The playbook, run by the real Ansible over local connections. Each "host" is a scratch home.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { run } from '../../app/openclaw/run';
import { findOnPath } from '../../scripts/programs';
import { CLI, ROOT, writeFile } from '../support/home';
import { lacks } from '../support/needs';
import { scratchFolder, scratchHome } from '../support/scratch';
import { addStoppedBot } from '../support/stopped-bot';

const ansible = findOnPath('ansible-playbook');

/** Takes each host's plugin options and inventory variables, by its name. */
async function fleet(members) {
  const folder = scratchFolder();
  const plugins = {};
  const hosts = {};
  for (const [name, { vars, ...options }] of Object.entries(members)) {
    const home = scratchHome();
    plugins[name] = await addStoppedBot(home, options);
    hosts[name] = { feishu_patch_environment: { HOME: home.path }, ...vars };
  }
  const vars = {
    ansible_connection: 'local',
    ansible_python_interpreter: '{{ ansible_playbook_python }}',
    ansible_pipelining: true,
    ansible_remote_tmp: folder,
    feishu_patch_command: [process.execPath, CLI],
  };
  const inventory = writeFile(join(folder, 'inventory.json'), JSON.stringify({ all: { hosts, vars } }));
  const env = { ...scratchHome().env, ANSIBLE_NOCOLOR: '1', ANSIBLE_FORCE_COLOR: '0', LC_ALL: 'C.UTF-8' };

  async function play(...args) {
    const playbook = join(ROOT, 'ansible', 'feishu-patch.yml');
    const { exitCode, stdout, stderr } = await run([ansible, '-i', inventory, playbook, ...args], {
      env,
      timeoutMs: 200_000,
    });
    expect(stderr).toBe('');
    const recap = [...stdout.matchAll(/^(\w+) +: ok=\d+ +changed=(\d+) .* failed=(\d+)/gm)];
    const hostsWith = (column) => recap.filter((row) => row[column] !== '0').map((row) => row[1]);
    return { exitCode, stdout, changed: hostsWith(2), failed: hostsWith(3) };
  }
  const altered = () =>
    Object.keys(plugins).filter((name) => plugins[name].hash() !== sha256(plugins[name].pristine));
  return { plugins, play, altered };
}

describe.skipIf(lacks(Boolean(ansible), 'Ansible'))('the playbook', () => {
  it('reports, rehearses, installs once and rolls back', async () => {
    const { play, altered } = await fleet({
      a: { version: '2026.7.35' },
      b: { stateDir: '.openclaw-{{ 6 * 7 }}' },
    });
    const report = await play();
    expect(report).toMatchObject({ exitCode: 0, changed: [] });
    expect(report.stdout).toContain('default: 2026.7.35 pristine, gateway not-running');
    expect(report.stdout).toContain('{{ 6 * 7 }}: 2026.9.5 pristine');

    expect(await play('--tags=install', '--check')).toMatchObject({ exitCode: 0, changed: ['a', 'b'] });
    expect(altered()).toEqual([]);

    const install = await play('--tags=install');
    expect(install).toMatchObject({ exitCode: 0, changed: ['a', 'b'] });
    expect(install.stdout).toContain('default: 2026.7.35 patched');
    expect(altered()).toEqual(['a', 'b']);
    expect(await play('--tags=install')).toMatchObject({ exitCode: 0, changed: [] });

    expect(await play('--tags=rollback')).toMatchObject({ exitCode: 0, changed: ['a', 'b'] });
    expect(altered()).toEqual([]);
  });

  it('stops installing at the first host that refuses, and says why', async () => {
    const { play, altered, plugins } = await fleet({ a: {}, b: {}, c: {} });
    appendFileSync(plugins.b.bundle, '\n');
    const edited = plugins.b.hash();
    const install = await play('--tags=install');
    expect(install).toMatchObject({ exitCode: 2, changed: ['a'], failed: ['b'] });
    expect(install.stdout).toContain('plugins install @openclaw/feishu');
    expect(plugins.b.hash()).toBe(edited);
    expect(altered()).toEqual(['a', 'b']);
  });

  it('rolls back the rest when one host lacks the command', async () => {
    const { play, altered } = await fleet({
      a: { vars: { feishu_patch_command: ['not-installed'] } },
      b: {},
    });
    expect(await play('--tags=install', '--limit=b')).toMatchObject({ changed: ['b'] });
    const rollback = await play('--tags=rollback');
    expect(rollback).toMatchObject({ exitCode: 2, changed: ['b'], failed: ['a'] });
    expect(rollback.stdout).toMatch(/No such file.*not-installed/);
    expect(altered()).toEqual([]);
  });
});
