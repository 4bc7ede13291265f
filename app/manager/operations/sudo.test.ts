// Root at work in the folder of a bot whose account has left records and links there.
import {
  chmodSync,
  chownSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeFile } from '../../../e2e/support/home';
import { managerIn, value } from '../../../e2e/support/manager';
import { lacks } from '../../../e2e/support/needs';
import { scratchHome } from '../../../e2e/support/scratch';
import { sha256 } from '../../engine/hash';

const BOT = 4321;

async function setUp() {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const entry = writeFile(join(plugin.root, 'dist', 'index.js'), '');
  for (const path of [plugin.stateDir, plugin.root, entry]) chownSync(path, BOT, BOT);
  const others = writeFile(join(home.path, 'others', 'file'), 'Not the bot’s.\n');
  chmodSync(others, 0o600);
  const { manager, target, inUse } = managerIn(home);
  const run = async (method, more) => manager[method]({ ...(await target()), ...more });
  const data = (...names) => join(plugin.stateDir, 'feishu-patch', ...names);
  const undo = (record) => {
    const common = { version: 1, at: 1, label: { en: '', zh: '' }, files: [] };
    writeFile(data('fixes', 'made', 'fix.json'), JSON.stringify({ ...common, ...record }));
    return run('undoFix', { name: 'made' });
  };
  const linkToOthers = (path) => {
    rmSync(path, { force: true });
    symlinkSync(others, path);
  };
  return { home, plugin, entry, others, inUse, run, data, undo, linkToOthers };
}

describe.skipIf(lacks(process.getuid?.() === 0, 'root, to act as two users'))('under sudo', () => {
  it('an undo sets no bit but the one that the fix cleared', async () => {
    const { entry, undo } = await setUp();
    chmodSync(entry, 0o644);
    await value(undo({ undo: { kind: 'access', to: [{ path: entry, mode: 0o4757, uid: 0 }] } }));
    expect(statSync(entry).mode & 0o7777).toBe(0o646);
  });

  it('neither a fix nor an undo hands over the other end of a link', async () => {
    const { entry, others, inUse, undo, linkToOthers } = await setUp();
    chownSync(others, BOT + 1, BOT + 1);
    linkToOthers(entry);
    const refused = (await inUse()).situation.findings.find(({ code }) => code === 'plugin-refused');
    expect(refused.fix).toBeUndefined();
    expect(
      await undo({ undo: { kind: 'access', to: [{ path: entry, mode: 0o666, uid: BOT }] } }),
    ).toMatchObject({
      problem: { code: 'no-such-fix' },
    });
    expect(statSync(others).uid).toBe(BOT + 1);
  });

  it('a fix is validated as the bot, and leaves the config the bot’s', async () => {
    const { home, plugin, inUse, run } = await setUp();
    const core = join(plugin.root, 'node_modules', 'openclaw');
    writeFile(join(core, 'package.json'), JSON.stringify({ name: 'openclaw', version: '2026.9.6' }));
    writeFile(
      join(core, 'openclaw.mjs'),
      `import fs from 'node:fs';
      const draft = fs.readFileSync(process.env.OPENCLAW_CONFIG_PATH, 'utf8');
      console.log(JSON.stringify({ valid: process.getuid() === ${BOT} && draft.includes('enabled: true') }));`,
    );
    chmodSync(join(home.path, '..'), 0o755);
    const config = join(plugin.stateDir, 'openclaw.json');
    writeFile(config, readFileSync(config, 'utf8').replace('{', '{ plugins: { enabled: false },'));
    chownSync(config, BOT, BOT);
    chmodSync(config, 0o600);
    const { fix } = (await inUse()).situation.findings.find(({ code }) => code === 'plugin-disabled');
    await value(run('fix', { fixId: fix.id, consent: true }));
    expect(statSync(config)).toMatchObject({ uid: BOT, gid: BOT, mode: 0o100600 });
  });

  it('neither a fix nor an undo edits another account’s config through a link', async () => {
    const { plugin, others, inUse, undo, linkToOthers } = await setUp();
    const config = join(plugin.stateDir, 'openclaw.json');
    const theirs = readFileSync(config, 'utf8').replace('{', '{\n  plugins: { enabled: false },');
    writeFile(others, theirs);
    chmodSync(others, 0o644);
    linkToOthers(config);
    const { fix, next } = (await inUse()).situation.findings.find(({ code }) => code === 'plugin-disabled');
    expect([fix, next.en]).toEqual([undefined, expect.stringContaining(`In ${config}, line 2, set`)]);
    expect(await undo({ undo: { kind: 'configure', path: ['a'], value: 1 } })).toMatchObject({
      problem: { code: 'config-not-ours' },
    });
    expect(readFileSync(others, 'utf8')).toBe(theirs);
  });

  it('an undo copies nothing that the bot may not read', async () => {
    const { plugin, others, data, undo, linkToOthers } = await setUp();
    const config = join(plugin.stateDir, 'openclaw.json');
    chownSync(config, BOT, BOT);
    const saved = readFileSync(config);
    writeFile(others, '{ secret: 1 }');
    linkToOthers(writeFile(data('fixes', 'made', '0.before'), ''));
    const files = [{ path: config, after: sha256(saved) }];
    await value(undo({ files, undo: { kind: 'configure', path: ['a'] } }));
    expect(readFileSync(config)).toEqual(saved);

    chmodSync(writeFile(join(plugin.stateDir, 'roots.json5'), '{ secret: 1 }'), 0o600);
    writeFile(config, saved.toString().replace('{', "{ $include: 'roots.json5',"));
    expect(await undo({ undo: { kind: 'configure', path: ['a'], value: 1 } })).toMatchObject({
      problem: { code: 'config-not-ours' },
    });
  });

  it('the log is not written through a link', async () => {
    const { others, run, data, linkToOthers } = await setUp();
    linkToOthers(writeFile(data('activity.jsonl'), ''));
    await value(run('install'));
    expect(readFileSync(others, 'utf8')).toBe('Not the bot’s.\n');
  });

  it('removing the skill deletes nothing through a link', async () => {
    const { plugin, others, run } = await setUp();
    const folder = join(plugin.stateDir, 'skills', 'feishu-patch');
    writeFile(join(folder, 'added.json'), JSON.stringify({ version: 1, files: ['out/file'] }));
    symlinkSync(join(others, '..'), join(folder, 'out'));
    await value(run('skill', { present: false }));
    expect([existsSync(others), readdirSync(folder)]).toEqual([true, ['out']]);
  });
});
