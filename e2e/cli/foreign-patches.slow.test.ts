// Bundles that someone else has changed, with npm out of reach. The reinstall itself is in the slow lane.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { readManifest } from '../../patches/tools/artifacts';
import { writeFile } from '../support/home';
import { scratchHome } from '../support/scratch';
import { copyPackage, json, withForeignCard, withRevision, writeBackup } from './helpers';

const REINSTALL = expect.stringContaining('plugins install @openclaw/feishu@2026.9.5 --force');
const withEdit = (pristine) => Buffer.from(`// Someone’s edit.\n${pristine}`);

async function setUp() {
  const home = scratchHome();
  Object.assign(home.env, { npm_config_offline: 'true', npm_config_cache: join(home.path, 'empty-cache') });
  const plugin = await home.addPlugin();
  const writePin = (bytes, revision) => {
    const pin = { version: '2026.9.5', revision, pristineSha256: sha256(bytes), patchedSha256: '0' };
    const pins = JSON.stringify({ version: 1, pins: [pin] });
    writeFile(join(plugin.stateDir, 'feishu-patch', 'pins.json'), pins);
  };
  /** The app, after it has learnt that these bytes are a patch of the shell installer's. */
  const appListing = (bytes) => {
    const hashes = { pristineSha256: sha256(plugin.pristine), patchedSha256: [sha256(bytes)] };
    const app = copyPackage(home, ({ releases }) => releases.push({ versions: ['2026.9.5'], ...hashes }));
    return { cli: app.run };
  };
  return { home, plugin, writePin, appListing };
}

async function expectRefused(app, plugin, error) {
  const before = plugin.hash();
  for (const command of ['install --yes', 'install --yes --dry-run', 'adopt --yes'])
    expect(await json(app, ...command.split(' '))).toMatchObject({ exitCode: 1, changed: false, error });
  expect(await app.cli(plugin.bundle)).toMatchObject({ exitCode: 1 });
  await app.cli('repair');
  expect(plugin.hash()).toBe(before);
}

it('takes a card that nobody has listed for neither an update nor a new build', async () => {
  const { home, plugin } = await setUp();
  await home.cli('install');
  writeFileSync(plugin.bundle, withForeignCard(plugin.pristine));
  expect((await json(home, 'status')).installs).toMatchObject([{ lost: false, next: 'backups' }]);
  expect((await json(home, 'doctor')).findings[0]).toMatchObject({
    code: 'foreign-patch',
    command: REINSTALL,
    fix: { effect: expect.stringContaining('downloads the same version') },
  });
  await expectRefused(home, plugin, { code: 'foreign-patch', command: REINSTALL });
});

it('knows the shell installer’s work by its backup, whatever its patch looks like', async () => {
  const { home, plugin } = await setUp();
  writeFileSync(plugin.bundle, withEdit(plugin.pristine));
  writeBackup(plugin, '20260101T000000Z', plugin.pristine);
  await expectRefused(home, plugin, { code: 'foreign-patch' });
});

it('does not go on with what looks like a card while the release cannot be compared', async () => {
  const { home, plugin } = await setUp();
  const manifest = join(plugin.root, 'package.json');
  writeFileSync(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest)), version: '2099.1.1' }));
  writeFileSync(plugin.bundle, withForeignCard(plugin.pristine));
  await expectRefused(home, plugin, { code: 'suspected-patch' });
});

it.for([
  { which: 'nobody has listed', edit: withForeignCard, isListed: false },
  { which: 'has been listed since', edit: withEdit, isListed: true },
])(
  'does not renew our card on top of one that $which, and still takes it off',
  async ({ edit, isListed }) => {
    const { home, plugin, writePin, appListing } = await setUp();
    const theirs = edit(plugin.pristine);
    writePin(theirs, 1);
    writeFileSync(plugin.bundle, withRevision(theirs, 1));
    const app = isListed ? appListing(theirs) : home;
    await expectRefused(app, plugin, { code: 'foreign-patch' });
    await app.cli('rollback');
    expect(plugin.hash()).toBe(sha256(theirs));
  },
);

it('goes by the list, and not by a pin that was made before the hash was on it', async () => {
  const { plugin, writePin, appListing } = await setUp();
  const theirs = withEdit(plugin.pristine);
  writePin(theirs, readManifest().revision);
  writeFileSync(plugin.bundle, theirs);
  expect(await json(appListing(theirs), 'install')).toMatchObject({ error: { code: 'no-original' } });
});

it('offers a reinstall first for any other edit, and goes on with consent', async () => {
  const { home, plugin } = await setUp();
  writeFileSync(plugin.bundle, withEdit(plugin.pristine));
  expect((await json(home, 'doctor')).findings[0]).toMatchObject({ code: 'differs-from-release', fix: {} });
  const offer = { next: expect.stringMatching(/^Reinstall.*--yes/), command: REINSTALL };
  expect(await json(home, 'install')).toMatchObject({ error: { code: 'unknown-build', ...offer } });
  expect(await json(home, 'adopt')).toMatchObject({ error: { code: 'consent-needed', ...offer } });
  expect(await json(home, 'install', '--yes', '--dry-run')).toMatchObject({ exitCode: 0, dryRun: true });
});
