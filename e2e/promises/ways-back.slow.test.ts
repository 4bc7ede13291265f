// What the last release did to a bot, taken back by this one.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { run } from '../../app/openclaw/run';
import { json } from '../cli/helpers';
import { SESSION_PER_PERSON } from '../rig/config';
import { prepareRig } from '../rig/rig';
import { cliWith } from '../support/home';
import { lacks } from '../support/needs';
import { scratchHome } from '../support/scratch';
import { buildRelease, isInHistory, LAST_RELEASE } from './release';
import { commandAt, writePack } from './usage';

describe.skipIf(lacks(isInHistory(LAST_RELEASE), 'the repository’s history'))(
  'after the last release',
  () => {
    it('undoes its fix on a real OpenClaw, and keeps a ban that was added since', async () => {
      const rig = await prepareRig({ config: { ...SESSION_PER_PERSON, plugins: { deny: ['feishu'] } } });
      onTestFinished(() => rig.close());
      const path = join(rig.stateDir, 'openclaw.json');
      const config = () => JSON.parse(readFileSync(path, 'utf8'));
      const { cli } = await buildRelease(LAST_RELEASE);
      const env = { ...rig.env, FEISHU_PATCH_HOME_ONLY: '1' };
      await run([process.execPath, cli, 'doctor', '--fix', '--yes'], { env, timeoutMs: 300_000 });
      const fixed = config();
      expect(fixed.plugins.deny).toEqual([]);

      fixed.plugins.deny.push('discord');
      writeFileSync(path, JSON.stringify(fixed));
      expect(await json({ cli: cliWith(rig.env) }, 'doctor', '--undo')).toMatchObject({ changed: true });
      expect(config().plugins.deny).toEqual(['discord', 'feishu']);
    }, 900_000);

    it('does not call a bot removed that has the code of a pack which it deleted', async () => {
      const home = scratchHome();
      const plugin = await home.addPlugin();
      const earlier = commandAt((await buildRelease(LAST_RELEASE)).cli, home);
      writePack(join(home.path, 'pack'), plugin);
      const { pack } = await json(earlier, 'import', 'pack', '--yes');
      await earlier.cli('install', '--pack', pack.id);
      const { backup } = await json(earlier, 'rollback');
      await earlier.cli('packs', '--delete', pack.id);
      expect(await json(home, 'rollback', '--backup', backup)).toMatchObject({ changed: true });
      expect(await json(home, 'remove')).toMatchObject({ exitCode: 1, error: { code: 'name-a-backup' } });

      const { backups } = await json(home, 'backups');
      await home.cli('rollback', '--backup', backups.find(({ kind }) => kind === 'original').name);
      expect(await json(home, 'remove')).toMatchObject({ exitCode: 0 });
      expect(readFileSync(plugin.bundle).equals(plugin.pristine)).toBe(true);
    });
  },
);
