// The two promises, as tests of the current command against what a release stored and printed.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { readManifest } from '../../patches/tools/artifacts';
import { json, snapshot } from '../cli/helpers';
import { CLI, type Plugin } from '../support/home';
import { managerIn, value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { missingFrom, recordPrinted } from './printed';
import type { Recording } from './recording';
import { LATER_BUILD, ON_PINNED, ON_TESTED, PREFERENCES, restore } from './stored';
import { PACK_LINE } from './usage';

export function keepsPromises(left: Recording): void {
  const outdated = { patch: { by: 'us', revision: left.revision }, situation: { action: 'update' } };

  async function setUp() {
    const home = scratchHome();
    const restored = await restore(home, left.stored, left.payload);
    const read = async (name: string) => (await json(home, name, ...ON_TESTED))[name] as object;
    const installOf = ({ stateDir }: Plugin) => managerIn(home, { stateDir }).inUse();
    return { home, read, installOf, ...restored };
  }

  it('reads from the stored files what the release read, and changes none', async () => {
    const { home, read, answers } = await setUp();
    const before = snapshot(home.path);
    for (const name of ['settings', 'activity'])
      expect(await read(name)).toMatchObject(answers[name] as object);
    // The patch that was current then is an earlier one now.
    const backups = JSON.stringify(answers.backups).replaceAll('current-patch', 'earlier-patch');
    expect(await read('backups')).toMatchObject(JSON.parse(backups) as object);
    expect(await read('packs')).toMatchObject([answers.pack]);
    const { language, theme } = PREFERENCES;
    expect(await value(managerIn(home).manager.preferences({}))).toMatchObject({ language, theme });
    expect(snapshot(home.path)).toEqual(before);
  });

  it('offers a patched bot Update, and ends on the new revision with its settings, backups and log', async () => {
    const { home, read, installOf, tested, answers } = await setUp();
    const { revision, builds } = readManifest();
    const old = tested.hash();
    expect(await json(home, 'status', ...ON_TESTED)).toMatchObject({
      installs: [{ status: 'outdated', lost: false }],
      warnings: [],
    });
    expect(await installOf(tested)).toMatchObject(outdated);
    const update = await json(home, 'install', ...ON_TESTED);
    expect(update).toMatchObject({ changed: true, install: { status: 'patched' } });
    expect(await installOf(tested)).toMatchObject({ patch: { revision } });
    expect(tested.hash()).toBe(builds.find(({ version }) => version === '2026.9.5')?.patchedSha256);
    expect(await read('settings')).toMatchObject(answers.settings as object);
    expect(await read('activity')).toMatchObject([{ action: 'update' }, ...(answers.activity as object[])]);

    const kept = ((await read('backups')) as { sha256: string }[]).map((backup) => backup.sha256);
    expect(new Set(kept)).toEqual(new Set([old, sha256(tested.pristine)]));
    await home.cli('rollback', '--backup', String(update.backup), ...ON_TESTED);
    expect(tested.hash()).toBe(old);
  });

  it('offers a pinned build Update with a new check, keeps its pin, and rolls it back', async () => {
    const { home, installOf, pinned } = await setUp();
    const pins = () => readFileSync(join(pinned.stateDir, 'feishu-patch', 'pins.json'), 'utf8');
    const before = pins();
    expect(await installOf(pinned)).toMatchObject({ ...outdated, support: null, canRollBack: true });
    await home.cli('rollback', ...ON_PINNED);
    expect(pinned.hash()).toBe(sha256(pinned.pristine.toString() + LATER_BUILD));
    expect(pins()).toBe(before);
  });

  it('installs a pack that the release imported', async () => {
    const { home, tested, answers } = await setUp();
    await home.cli('install', '--pack', (answers.pack as { id: string }).id, ...ON_TESTED);
    expect(tested.hash()).toBe(sha256(tested.pristine.toString() + PACK_LINE));
  });

  it('prints every documented field, and ends with every exit code, that the release did', async () => {
    expect(missingFrom(await recordPrinted(CLI, left.revision), left.printed)).toEqual([]);
  });
}
