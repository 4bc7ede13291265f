// A fix and its undo, each killed before every change to the disk.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { run } from '../../app/openclaw/run';
import { CLI, DEAD_PORT, writeFile } from '../support/home';
import { managerIn, value } from '../support/manager';
import { scratchHome } from '../support/scratch';

const INJECT = createRequire(import.meta.url).resolve('./inject.cjs');

// The ban is in two files, so a kill can also come between their writes.
const SAVED = {
  'openclaw.json': `// Mine.
{ $include: 'more.json5', gateway: { port: ${DEAD_PORT} }, channels: { feishu: { appId: 'cli_1' } },
  plugins: { deny: ['feishu' /* until Monday */, 'x'] } }`,
  'more.json5': "{ plugins: { deny: [\n  'feishu', // Wang\n] } }",
};

it.each(['--fix', '--undo'])(
  'an undo gives the user’s bytes back after doctor %s is killed at any point',
  async (flag) => {
    const home = scratchHome();
    // A real OpenClaw takes seconds for each verdict. e2e/gateway asks one.
    const core = join(home.path, 'core');
    writeFile(join(core, 'package.json'), JSON.stringify({ name: 'openclaw', version: '2026.9.6' }));
    writeFile(join(core, 'openclaw.mjs'), 'console.log(\'{ "valid": true }\');');
    const { stateDir } = await home.addPlugin({ core });
    const { manager, inUse } = managerIn(home);
    const { id } = await inUse();
    const texts = () =>
      Object.fromEntries(
        Object.keys(SAVED).map((name) => [name, readFileSync(join(stateDir, name), 'utf8')]),
      );

    const left = new Set();
    for (let step = 1; ; step++) {
      rmSync(join(stateDir, 'feishu-patch'), { recursive: true, force: true });
      for (const [name, text] of Object.entries(SAVED)) writeFile(join(stateDir, name), text);
      if (flag === '--undo') {
        const { fix } = (await inUse()).situation.findings.find(({ code }) => code === 'plugin-disabled');
        await value(manager.fix({ id, fixId: fix.id, consent: true }));
      }
      const { exitCode, stderr } = await run([process.execPath, '-r', INJECT, CLI, 'doctor', flag, '--yes'], {
        env: { ...home.env, KILL_AT: String(step) },
        timeoutMs: 60_000,
      });
      left.add(JSON.stringify(texts()));
      for (const { name, canUndo } of await value(manager.madeFixes({ id })))
        if (canUndo) await value(manager.undoFix({ id, name }));
      expect(texts(), `step ${step}`).toEqual(SAVED);
      if (exitCode === null) continue;
      expect(exitCode, stderr).toBe(0);
      break;
    }
    // Neither file changed, one, and both.
    expect(left.size).toBe(3);
    expect(readdirSync(stateDir).filter((name) => name.startsWith('.'))).toEqual([]);
  },
  600_000,
);
