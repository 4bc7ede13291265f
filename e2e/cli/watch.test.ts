// "Keep it on", with a crontab that is a file. Real cron, and the message, are in watch.slow.test.ts.
import {
  appendFileSync,
  chownSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { appDataDir } from '../../app/manager';
import { version } from '../../package.json';
import { scratchCrontab } from '../support/crontab';
import { writeFile } from '../support/home';
import { lacks } from '../support/needs';
import { scratchHome } from '../support/scratch';
import { copyPackage, json, updatePlugin } from './helpers';

async function setUp() {
  const home = scratchHome();
  const cron = scratchCrontab(home);
  const plugin = await home.addPlugin({ version: '2026.9.3' });
  await home.cli('install');
  return { home, cron, plugin, appData: appDataDir(home.platform) };
}

describe.skipIf(lacks(process.platform === 'linux', 'Linux'))('watch', () => {
  it('puts the card back after each update, with the package gone and no Node on PATH', async () => {
    const { home, cron, plugin } = await setUp();
    const app = copyPackage(home);
    expect(await json({ cli: app.run }, 'watch', 'on')).toMatchObject({
      changed: true,
      on: true,
      scheduler: 'cron',
      lastRunAt: null,
    });
    rmSync(app.root, { recursive: true });

    let current = plugin;
    for (const version of ['2026.9.4', '2026.9.5']) {
      current = await updatePlugin(home, current, version);
      expect(await cron.tick()).toMatchObject({ exitCode: 0 });
      expect((await json(home, 'status')).installs).toContainEqual(
        expect.objectContaining({ version, active: true, status: 'patched' }),
      );
    }
    expect(await json(home, 'watch')).toMatchObject({
      changed: false,
      on: true,
      lastRunAt: expect.any(Number),
    });
  });

  it('follows our own upgrade without touching the schedule, and mends a damaged copy', async () => {
    const { home, cron, appData } = await setUp();
    const app = copyPackage(home);
    await app.run('watch', 'on');
    const table = readFileSync(cron.path, 'utf8');
    const [job] = readdirSync(join(appData, 'keep-on'));
    const copies = join(appData, 'keep-on', job, 'copies');
    const built = readFileSync(app.cli, 'utf8');
    for (const exitCode of [7, 8]) {
      writeFileSync(app.cli, `${built}if (process.argv.includes('repair')) process.exit(${exitCode});\n`);
      await app.run('install');
      expect(await cron.tick()).toMatchObject({ exitCode });
    }
    expect(readdirSync(copies)).toHaveLength(2);

    for (const id of readdirSync(copies)) writeFileSync(join(copies, id, 'dist/cli/feishu-patch.cjs'), '');
    expect(await json({ cli: app.run }, 'watch', 'on')).toMatchObject({ changed: false });
    expect(await cron.tick()).toMatchObject({ exitCode: 8 });
    expect(readFileSync(cron.path, 'utf8')).toBe(table);
  });

  it.each([['watch', 'off'], ['remove']])(
    'is taken away by %s, which leaves the user’s lines byte for byte',
    async (...command) => {
      const { home, cron, appData } = await setUp();
      const theirs = Buffer.from('MAILTO=""\n\n# \xb1\xb8\xb7\xdd\n0 3 * * * backup \\%d\n', 'latin1');
      writeFile(cron.path, theirs);
      await home.cli('watch', 'on');
      expect(readFileSync(cron.path, 'utf8')).toContain('feishu-patch-');
      expect(await json(home, ...command)).toMatchObject({ changed: true });
      expect(readFileSync(cron.path)).toEqual(theirs);
      expect(existsSync(appData)).toBe(false);
    },
  );

  describe('from several processes at once', () => {
    async function threeBots() {
      const home = scratchHome();
      const cron = scratchCrontab(home, { slow: true });
      const theirs = '0 3 * * * backup\n';
      writeFile(cron.path, theirs);
      const bots: string[] = [];
      for (const name of ['a', 'b', 'c'])
        bots.push((await home.addPlugin({ stateDir: `.openclaw-${name}` })).stateDir);
      const watch = (bot: string, ...args: string[]) => json(home, 'watch', ...args, '--state-dir', bot);
      const jobLines = () => readFileSync(cron.path, 'utf8').match(/# feishu-patch-/g) ?? [];
      return { home, cron, theirs, bots, watch, jobLines, appData: appDataDir(home.platform) };
    }

    it('keeps the line of each bot, and then removes them all', async () => {
      const { home, cron, theirs, bots, watch, jobLines, appData } = await threeBots();
      const before = readdirSync(home.path);
      for (const reply of await Promise.all(bots.map((bot) => watch(bot, 'on'))))
        expect(reply).toMatchObject({ exitCode: 0, changed: true, on: true });
      expect(jobLines()).toHaveLength(3);

      for (const reply of await Promise.all(bots.map((bot) => watch(bot, 'off'))))
        expect(reply).toMatchObject({ exitCode: 0, changed: true, on: false });
      expect(readFileSync(cron.path, 'utf8')).toBe(theirs);
      expect(existsSync(appData)).toBe(false);
      expect(readdirSync(home.path).filter((name) => name !== '.config')).toEqual(before);
    });

    it('keeps a new job while the last of the others is removed', async () => {
      const { bots, watch, jobLines } = await threeBots();
      await watch(bots[0], 'on');
      await Promise.all([watch(bots[0], 'off'), watch(bots[1], 'on')]);
      expect(jobLines()).toHaveLength(1);
      expect(await watch(bots[1])).toMatchObject({ on: true });
    });

    it('leaves one bot wholly on or wholly off, and reports each change once', async () => {
      const { bots, watch, jobLines, appData } = await threeBots();
      await watch(bots[0], 'on');
      const wanted = ['off', 'on', 'off', 'on'];
      const replies = await Promise.all(wanted.map((state) => watch(bots[0], state)));
      expect(replies).toMatchObject(wanted.map((state) => ({ exitCode: 0, on: state === 'on' })));
      const jobs = replies.reduce((count, { changed, on }) => count + (changed ? (on ? 1 : -1) : 0), 1);
      expect(jobLines()).toHaveLength(jobs);
      expect(existsSync(appData)).toBe(jobs === 1);
      expect(await watch(bots[0])).toMatchObject({ on: jobs === 1 });
    });
  });

  it('is switched off for a bot whose plugin is gone', async () => {
    const { home, cron, plugin } = await setUp();
    await home.cli('watch', 'on');
    rmSync(plugin.root, { recursive: true });
    expect(await json(home, 'watch', 'off')).toMatchObject({ changed: true, on: false });
    expect(existsSync(cron.path)).toBe(false);
  });

  it('is not taken back to an earlier version of ours', async () => {
    const { home, cron } = await setUp();
    const later = copyPackage(home);
    const main = join(later.cli, '..', 'main.cjs');
    writeFileSync(main, readFileSync(main, 'utf8').replaceAll(`"${version}"`, '"99.0.0"'));
    appendFileSync(later.cli, `if (process.argv.includes('repair')) process.exit(7);\n`);
    await later.run('watch', 'on');
    await home.cli('install');
    expect(await cron.tick()).toMatchObject({ exitCode: 7 });
  });

  it('is taken away for a bot that is gone', async () => {
    const { home, cron, plugin } = await setUp();
    await home.cli('watch', 'on');
    rmSync(plugin.stateDir, { recursive: true });
    expect(await json(home, 'remove')).toMatchObject({ changed: true });
    expect(existsSync(cron.path)).toBe(false);
  });

  it('says off once the user has commented its line out', async () => {
    const { home, cron } = await setUp();
    await home.cli('watch', 'on');
    const table = readFileSync(cron.path, 'utf8');
    writeFileSync(cron.path, `# ${table}`);
    expect(await json(home, 'watch')).toMatchObject({ on: false });
    await home.cli('watch', 'on');
    expect(readFileSync(cron.path, 'utf8')).toBe(table);
  });

  it('leaves nothing behind when the scheduler refuses, and gives its reason', async () => {
    const { home, appData } = await setUp();
    writeFile(join(home.path, 'cron.deny'), '');
    expect(await json(home, 'watch', 'on')).toMatchObject({
      error: { code: 'scheduler-refused', message: expect.stringContaining('You are not allowed') },
    });
    expect(existsSync(appData)).toBe(false);
  });

  it.skipIf(lacks(process.getuid?.() === 0, 'root'))(
    'does not let root run files from another account’s home',
    async () => {
      const { home, cron } = await setUp();
      chownSync(home.path, 65534, 65534);
      expect(await json(home, 'watch', 'on')).toMatchObject({ error: { code: 'not-own-account' } });
      expect(existsSync(cron.path)).toBe(false);
    },
  );
});
