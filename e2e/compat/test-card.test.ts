// "Test with Feishu", with a real plugin and OpenClaw. Each run loads both, so the rarer cases are in the slow lane.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { json } from '../cli/helpers';
import { writeFile } from '../support/home';
import { value } from '../support/manager';
import { feishuApp, meteredCalls, SECRET } from './feishu-app';

it('names a missing scope and its link, passes once that is granted, and sends nothing', async () => {
  const { feishu, cli, plugin, manager, inUse } = await feishuApp({
    channel: { appSecret: { source: 'env', provider: 'default', id: 'BOT_SECRET' } },
  });
  writeFile(join(plugin.stateDir, '.env'), `BOT_SECRET=${SECRET}\n`);
  feishu.scopes.withdraw('cardkit:card:write');
  const refused = await cli('test-card');
  expect(refused.exitCode).toBe(1);
  expect(refused.stderr).toContain('up to 7 calls');
  expect(refused.stdout).toMatch(/cli_main.*publish.*check again.*Calls made: 2\./s);
  expect(refused.stdout).toContain('https://open.feishu.cn/app/cli_main/auth?q=cardkit%3Acard%3Awrite');

  feishu.scopes.grant('cardkit:card:write');
  feishu.forget();
  const passed = await json({ cli }, 'test-card');
  expect(passed).toMatchObject({ passed: true, findings: [], calls: meteredCalls(feishu), exitCode: 0 });
  const { id } = await inUse();
  expect(await value(manager.feishuCosts({ id }))).toMatchObject({ test: passed.calls });
  expect(new Set(feishu.calls.map(({ op, code }) => `${op} ${code}`))).toEqual(
    new Set(
      ['token', 'scopes.list', 'card.create', 'card.batch', 'card.settings', 'element.content'].map(
        (op) => `${op} 0`,
      ),
    ),
  );
  expect(feishu.messages).toEqual([]);
  expect(plugin.hash()).toBe((await inUse()).expected.pristine);

  expect(await value(manager.activity({ id }))).toMatchObject([
    { action: 'test-card', outcome: 'done' },
    { action: 'test-card', outcome: 'scopes-needed' },
  ]);
  const dataDir = join(plugin.stateDir, 'feishu-patch');
  const stored = readdirSync(dataDir).map((name) => readFileSync(join(dataDir, name), 'utf8'));
  expect(JSON.stringify([refused, passed, stored])).not.toContain(SECRET);
});

it('refuses an account that the bot does not have, before it calls Feishu', async () => {
  const { feishu, cli } = await feishuApp();
  expect(await json({ cli }, 'test-card', '--account', 'sales')).toMatchObject({
    error: { code: 'unknown-account' },
    exitCode: 1,
  });
  expect(feishu.calls).toEqual([]);
});
