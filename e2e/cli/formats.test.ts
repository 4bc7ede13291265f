// What users have stored opens in every later release. These are literal, so that a change to
// the code cannot change them too: add a case for a new version, and edit none.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { appDataDir } from '../../app/manager';
import { sha256 } from '../../app/engine/hash';
import { writeFile } from '../support/home';
import { managerIn, value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { json, writeBackup } from './helpers';

describe('version 1', () => {
  it('of a patched bundle is recognised, and gives its original back with no backup', async () => {
    const home = scratchHome();
    const { bundle, pristine, hash } = await home.addPlugin();
    const payload = '// A payload.\n';
    const marker = `// feishu-patch format=1 revision=1 pristine=${sha256(pristine)} payload=${sha256(payload)}`;
    writeFileSync(bundle, `${pristine}\n${marker}\n${payload}`);
    expect((await json(home, 'status')).installs).toMatchObject([{ patch: { by: 'us', revision: 1 } }]);
    await home.cli('rollback');
    expect(hash()).toBe(sha256(pristine));
  });

  it('of the state dir’s files and of a backup is read whole', async () => {
    const home = scratchHome();
    const plugin = await home.addPlugin();
    const updated = `${plugin.pristine}// A later build.\n`;
    writeFileSync(plugin.bundle, updated);
    writeBackup(plugin, '20261225T080000Z', plugin.pristine);
    const store = (name, text) => writeFile(join(plugin.stateDir, 'feishu-patch', name), text);
    store('settings.json', '{"version":1,"language":"en","toolDetail":"never","panel":"timeline"}');
    store(
      'state.json',
      '{"version":1,"wanted":"us","everInstalled":true,"tried":[],"foreignChangeAt":0,"restartedAt":0}',
    );
    store(
      'pins.json',
      `{"version":1,"pins":[{"version":"2026.9.5","revision":1,"pristineSha256":"${sha256(updated)}","patchedSha256":"${sha256('')}","release":true}]}`,
    );
    store(
      'activity.jsonl',
      '{"version":1,"at":1798185600000,"bundle":"b","before":"x","after":"y","action":"install","outcome":"done"}\n',
    );

    expect((await json(home, 'status')).installs).toMatchObject([
      { lost: true, firstInstall: false, published: true },
    ]);
    expect((await json(home, 'settings')).settings).toMatchObject({
      language: 'en',
      toolDetail: 'never',
      panel: 'timeline',
    });
    expect((await json(home, 'activity')).activity).toEqual([
      { at: 1798185600000, bundle: 'b', before: 'x', after: 'y', action: 'install', outcome: 'done' },
    ]);
    expect((await json(home, 'backups')).backups).toMatchObject([{ at: 1798185600000, kind: 'original' }]);
  });

  it('of the app’s own data is read whole', async () => {
    const home = scratchHome();
    const { pristine, hash } = await home.addPlugin();
    const [lines, last] = [
      pristine.toString().split('\n').length - 1,
      pristine.toString().split('\n').at(-2),
    ];
    const diff = `--- a\n+++ b\n@@ -${lines},1 +${lines},2 @@\n ${last}\n+// A pack.\n`;
    const patched = sha256(`${pristine}// A pack.\n`);
    const store = (name, text) => writeFile(join(appDataDir(home.platform), name), text);
    store(
      'preferences.json',
      '{"version":1,"language":"zh","theme":"dark","keepWatch":true,"folders":["/nowhere"]}',
    );
    store(`packs/0123456789ab/${sha256(diff)}.patch`, diff);
    store(
      'packs/0123456789ab/pack.json',
      `{"version":1,"name":"pack","origin":"pack.zip","importedAt":1,"entries":[{"version":"2026.9.5","pristineSha256":"${sha256(pristine)}","patchedSha256":"${patched}","patchSha256":"${sha256(diff)}"}]}`,
    );

    expect(await value(managerIn(home).manager.preferences({}))).toEqual({
      language: 'zh',
      theme: 'dark',
      keepWatch: true,
      folders: ['/nowhere'],
    });
    await home.cli('install', '--pack', '0123456789ab');
    expect(hash()).toBe(patched);
  });
});
