import { expect, it } from 'vitest';
import { advise } from '../../manager/advice';
import { remove } from './extras';

it('says that remove changed the plugin, though the restart after it failed', async () => {
  const problem = { ...advise('unhealthy', { command: 'openclaw channels status' }), changed: false };
  const manager = {
    remove: async () => ({ ok: true, value: { changed: true, kept: [], restartNeeded: ['bot'] } }),
    restart: async () => ({ ok: false, problem }),
  };
  const run = { manager, options: { restart: true }, scan: async () => ({ installs: [] }) };
  await expect(remove(run)).rejects.toMatchObject({ note: { code: 'unhealthy' }, extra: { changed: true } });
});
