import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { writeFile } from '../../../e2e/support/home';
import { managerIn } from '../../../e2e/support/manager';
import { scratchHome } from '../../../e2e/support/scratch';

// Each reload ends in a proof of life, and the first also in a channel that goes down.
const OPENCLAW = `
import fs from 'node:fs';
fs.writeFileSync('feishu-patch/alive.json', JSON.stringify({ pid: 1, loadedAt: Date.now() }));
if (fs.existsSync('broken')) fs.rmSync('broken');
else fs.writeFileSync('broken', '');`;

it('rolls back a patch that breaks the channel, though the gateway was busy before the restart', async () => {
  const home = scratchHome();
  const core = join(home.path, 'core');
  writeFile(join(core, 'package.json'), JSON.stringify({ name: 'openclaw', version: '2026.9.5' }));
  writeFile(join(core, 'openclaw.mjs'), OPENCLAW);
  let asked = 0;
  const server = createServer((_, response) => {
    const isDown = ++asked > 2 && existsSync(join(home.path, '.openclaw', 'broken'));
    const health = JSON.stringify({ ready: !isDown, failing: isDown ? ['feishu'] : [] });
    setTimeout(() => response.end(health), asked === 1 ? 2_000 : 0);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const plugin = await home.addPlugin({ core, config: { gateway: { port: server.address().port } } });
  const { manager, target } = managerIn(home);
  const request = await target();

  asked = 0;
  expect(await manager.install({ ...request, restart: true })).toMatchObject({
    problem: { code: 'rolled-back' },
  });
  expect(plugin.hash()).toBe(request.seen);
});
