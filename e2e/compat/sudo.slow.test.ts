// Under sudo, the check runs another user's plugin, OpenClaw and Node as that user.
import { chmodSync, mkdtempSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CACHE_DIR } from '../../patches/tools/builds';
import { json } from '../cli/helpers';
import { mustRun } from '../rig/cache';
import { openclawHost, type Host } from '../rig/host';
import { writeFile } from '../support/home';
import { lacks } from '../support/needs';
import { scratchFolder } from '../support/scratch';
import { stranger } from './stranger';

const VERSION = '2026.7.35';
const OWNER = '4321:4322';
const SIGN = `
  process.getBuiltinModule('fs').writeFileSync(SIGNATURE, process.getuid() + ':' + process.getgroups());
`;

describe.skipIf(lacks(process.getuid?.() === 0, 'root, to act as two users'))('as root', () => {
  let programs: string;
  let host: Host;

  // The cache is in root's home, which no other user may enter.
  beforeAll(async () => {
    const cached = await openclawHost(VERSION);
    programs = mkdtempSync(join(tmpdir(), 'fpm-'));
    chmodSync(programs, 0o755);
    await mustRun(['cp', '-RP', dirname(cached.core), programs]);
    host = { ...cached, core: join(programs, 'node_modules', 'openclaw') };
    if (cached.node.startsWith(CACHE_DIR))
      await mustRun(['cp', '-RP', join(cached.node, '../..'), join(programs, 'node')]);
    else await mustRun(['install', '-D', cached.node, join(programs, 'node/bin/node')]);
    host.node = join(programs, 'node/bin/node');
  });
  afterAll(() => programs && rmSync(programs, { recursive: true, force: true }));

  async function usersInstall(code = SIGN) {
    const signature = join(scratchFolder(), 'ran-as');
    const mutate = (source) => source + code.replace('SIGNATURE', JSON.stringify(signature));
    const { home, plugin, cli } = await stranger({ version: VERSION, mutate, host });
    await mustRun(['chown', '-RhP', OWNER, dirname(home.path), dirname(signature)]);
    // A temp folder that only root may enter.
    home.env.TMPDIR = scratchFolder();
    // conda-forge's Node would look for this file in the cache.
    home.env.OPENSSL_CONF = '/dev/null';
    const adopt = (...target) => json({ cli }, 'adopt', ...target, '--yes');
    return { home, plugin, cli, adopt, ranAs: () => readFileSync(signature, 'utf8') };
  }

  it('rehearses as the install’s owner, and leaves nothing of root’s', async () => {
    const { plugin, adopt, ranAs } = await usersInstall();
    const adopted = await adopt();
    expect(adopted, adopted.report).toMatchObject({ changed: true, install: { support: 'checked-here' } });
    expect(ranAs()).toBe(OWNER);
    expect(await mustRun(['find', plugin.stateDir, '-user', 'root'])).toBe('');
  });

  it('tests with Feishu as the owner, and hands on no file of root’s that the owner’s service names', async () => {
    // It ends as it loads, so Feishu is never called.
    const { home, plugin, cli, ranAs } = await usersInstall(`
      const seen = [process.getuid(), process.env.OWN, process.env.ROOTS];
      process.getBuiltinModule('fs').writeFileSync(SIGNATURE, seen.join());
      process.exit(1);
    `);
    const own = writeFile(join(home.path, 'own.env'), 'OWN=yes');
    await mustRun(['chown', OWNER, own]);
    const roots = writeFile(join(scratchFolder(), 'root.env'), 'ROOTS=yes');
    writeFile(
      join(home.path, '.config/systemd/user/openclaw-gateway.service'),
      `[Service]\nEnvironmentFile=${own}\nEnvironmentFile=${roots}\nExecStart=node openclaw gateway\n`,
    );
    expect(await json({ cli }, 'test-card')).toMatchObject({ error: { code: 'test-broke' } });
    expect(ranAs()).toBe('4321,yes,');
    expect(await mustRun(['find', plugin.stateDir, '-user', 'root'])).toBe('');
  });

  it('copies nothing that only root may read, even for a plugin outside any state dir', async () => {
    const { home, plugin, adopt } = await usersInstall();
    const loose = join(home.path, 'plugin');
    renameSync(plugin.root, loose);
    symlinkSync(writeFile(join(scratchFolder(), 'private'), 'For root.'), join(loose, 'notes'));
    expect(await adopt(loose)).toMatchObject({
      error: { code: 'not-checked' },
      report: expect.stringMatching(/FAILED\n.*EACCES.*notes/),
    });
  });
});
