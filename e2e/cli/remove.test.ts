import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeFile } from '../support/home';
import { managerIn, value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { json, snapshot, updatePlugin, writeBackup } from './helpers';

const filesIn = (folder) => Object.entries(snapshot(folder)).filter(([, hash]) => hash !== 'folder');

describe('remove', () => {
  it('leaves no trace, on retired and loose copies either', async () => {
    const home = scratchHome();
    const old = await home.addPlugin({ version: '2026.9.4' });
    const loose = writeFile(join(home.path, 'loose', 'bundle.mjs'), old.pristine);
    await updatePlugin(home, old, '2026.9.5');
    const [state, files] = [snapshot(old.stateDir), filesIn(home.path)];
    const commands = [
      ['install'],
      ['install', old.root],
      ['install', loose],
      ['settings', 'language', 'en'],
      ['skill', 'add'],
    ];
    for (const args of commands) expect(await json(home, ...args)).toMatchObject({ changed: true });
    await value(managerIn(home).manager.preferences({ set: { theme: 'dark' } }));
    // The login item of an earlier release's "Keep watch".
    const loginItem =
      process.platform === 'darwin'
        ? 'Library/LaunchAgents/app.feishu-patch-manager.plist'
        : '.config/autostart/app.feishu-patch-manager.desktop';
    if (process.platform !== 'win32') writeFile(join(home.path, loginItem), '');

    expect(await json(home, 'remove')).toMatchObject({ exitCode: 0, changed: true, kept: [] });
    expect(snapshot(old.stateDir)).toEqual(state);
    expect(filesIn(home.path)).toEqual(files);
    expect(await json(home, 'remove')).toMatchObject({ exitCode: 0, changed: false });
  });

  it('keeps to the state dir that is named, and needs --all for several', async () => {
    const home = scratchHome();
    const [main, work] = [await home.addPlugin(), await home.addPlugin({ stateDir: '.openclaw-work' })];
    await home.cli('install', '--all');
    expect(await json(home, 'remove')).toMatchObject({ exitCode: 1, error: { code: 'several-installs' } });
    await home.cli('remove', '--state-dir', work.stateDir);
    expect([main, work].map(({ bundle, pristine }) => readFileSync(bundle).equals(pristine))).toEqual([
      false,
      true,
    ]);
  });

  it('deletes nobody’s own edits', async () => {
    const home = scratchHome();
    const plugin = await home.addPlugin();
    const edits = writeBackup(plugin, '20250101T000000Z', `${plugin.pristine}// my fix\n`);
    await home.cli('install');
    expect(await json(home, 'remove')).toMatchObject({ kept: [edits] });

    await home.cli('install');
    writeFileSync(plugin.bundle, '// my fix\n', { flag: 'a' });
    const allButTheLog = () =>
      filesIn(home.path).filter(([name]) => !/(activity.jsonl|operation.json)$/.test(name));
    const before = allButTheLog();
    expect(await json(home, 'remove')).toMatchObject({ exitCode: 1, error: { code: 'edited-patch' } });
    expect(allButTheLog()).toEqual(before);
  });
});

describe('skill', () => {
  it('reports on its own install, writes nothing, and is removed exactly', async () => {
    const home = scratchHome();
    const { stateDir } = await home.addPlugin();
    await home.addPlugin({ stateDir: '.openclaw-other', version: '2026.7.1' });
    const skill = (verb) => json(home, 'skill', verb, '--state-dir', stateDir);
    const before = snapshot(home.path);
    const { path } = await skill('add');
    expect(await skill('add')).toMatchObject({ changed: false });

    const added = snapshot(home.path);
    const [, script] = /node "(.+)"/.exec(readFileSync(join(path, 'SKILL.md'), 'utf8'));
    const said = execFileSync(process.execPath, [script.replace('{baseDir}', path), 'install'], {
      env: home.env,
      encoding: 'utf8',
    });
    expect(said).toMatch(/Plugin: @openclaw\/feishu 2026\.9\.5[^]+not-patched/);
    expect(said).not.toContain('2026.7.1');
    // Loaded only for a bundle that may be damaged.
    expect(existsSync(join(path, 'dist', 'libraries', 'acorn.cjs'))).toBe(true);
    expect(snapshot(home.path)).toEqual(added);

    expect(await skill('remove')).toMatchObject({ changed: true });
    expect(snapshot(home.path)).toEqual(before);
  });

  it('touches no file of the user’s', async () => {
    const home = scratchHome();
    const { stateDir } = await home.addPlugin();
    const { path } = await json(home, 'skill', 'add');
    const notes = writeFile(join(stateDir, 'skills', 'feishu-patch', 'notes.md'), 'mine');
    await home.cli('skill', 'remove');
    expect([notes, join(path, 'SKILL.md')].map(existsSync)).toEqual([true, false]);
    expect(await json(home, 'skill', 'add')).toMatchObject({
      exitCode: 1,
      error: { code: 'skill-in-the-way' },
    });
  });
});
