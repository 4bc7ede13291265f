// The main job on bots in real containers. The other cases take minutes, and are among the slow tests.
import { describe, expect, it } from 'vitest';
import { json } from '../cli/helpers';
import { addContainerBot } from '../linux/light-bot';
import { lacksLinux } from '../linux/linux';
import { eventually } from './admin';
import { overSsh, scratchLinux } from './places';

describe.skipIf(lacksLinux())('containers', () => {
  it('are all listed on a server with no Node, and each is really restarted', async () => {
    const linux = await scratchLinux({ hasNode: false, hasDocker: true });
    const sales = await addContainerBot(linux, { name: 'sales' });
    const support = await addContainerBot(linux, { name: 'support', state: 'volume' });
    const root = overSsh(linux);
    expect((await json(root, 'status')).bots).toMatchObject([
      { stateDir: '/srv/sales', account: 'node', place: { kind: 'docker', name: 'sales' } },
      { place: { name: 'support' } },
    ]);
    expect(await json(root, 'install')).toMatchObject({ error: { code: 'several-installs' } });
    expect(await json(root, 'install', '--all', '--restart')).toMatchObject({
      exitCode: 0,
      results: Array(2).fill({ restart: { result: 'healthy', by: 'service' }, install: { gateway: 'live' } }),
    });
    for (const bot of [sales, support]) expect(bot.loads()).toEqual(['pristine', 'patched']);
    expect(await json(root, 'watch', 'on', '--in', 'sales')).toMatchObject({
      error: { code: 'no-node-outside' },
    });

    expect(await json(root, 'remove', '--all')).toMatchObject({ exitCode: 0, changed: true });
    expect([sales, support].map((bot) => bot.bytes().equals(bot.pristine))).toEqual([true, true]);
    await eventually(() =>
      linux.mustRun('find /root /srv /var/lib/containers/storage/volumes -name "*feishu-patch*"'),
    ).toBe('');
  });
});
