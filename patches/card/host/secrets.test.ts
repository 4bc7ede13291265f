import { afterEach, expect, it, vi } from 'vitest';
import { sleep } from '../feishu/refusals';
import { scenario } from '../testing/fake-clock';
import { secretsOf } from './secrets';

afterEach(() => vi.unstubAllEnvs());

it('finds secrets by their names, in addresses, in headers and among arguments', () => {
  const cfg = {
    gateway: { auth: { token: 'gateway4711', password: 'my-office-gate' } },
    skills: { entries: { crm: { env: { CRM_KEY: 'correct-horse-battery-staple' } } } },
    mcp: { args: ['--token', 'argument77'], headers: { Authorization: 'Bearer header2026x' } },
  };
  expect(secretsOf(cfg, { DATABASE_URL: 'postgres://li:address99@db/shop', DB_PASS: 'Spring@2026' })).toEqual(
    expect.arrayContaining([
      ...[
        'gateway4711',
        'my-office-gate',
        'correct-horse-battery-staple',
        'argument77',
        'header2026x',
        'address99',
      ],
      ...['Spring@2026', 'Spring%402026'],
    ]),
  );
});

it('leaves out what is short, common, only a reference, or no secret', () => {
  const cfg = {
    providers: ['ollama-local', 'not-needed', '${OPENAI_API_KEY}', 'ab12', '12345678'].map((apiKey) => ({
      apiKey,
    })),
    appSecret: { source: 'env', provider: 'default', id: 'FEISHU_APP_SECRET_2' },
    appId: 'cli_a1b2c3d4e5f60718',
    tokenFile: '/run/secrets/token2026',
    model: 'deepseek/deepseek-v3.2',
  };
  const env = {
    PWD: '/home/Li Lei/项目2026/reports',
    SSH_AUTH_SOCK: '/tmp/ssh-a1B2c3D4/agent.1',
    DB_PASSWORD: 'postgres',
  };
  expect(secretsOf(cfg, env)).toEqual([]);
});

const [CONFIGURED, EXPORTED] = ['walnut4711river', 'maple2026stone'];

scenario(
  "the gateway's own secrets are masked wherever they stand, and never logged",
  async (bot) => {
    vi.stubEnv('CRM_TOKEN', EXPORTED);
    const turn = bot.dispatch().start();
    turn.on('onItemEvent', { kind: 'preamble', itemId: 'note', progressText: `Trying ${CONFIGURED} now` });
    await sleep(2000);
    const end = turn.tool('exec', { command: `./sync ${EXPORTED} ${CONFIGURED}` });
    await sleep(2000);
    end({ isError: true, result: `${EXPORTED} was refused` });
    turn.tool('read', { path: `/srv/${CONFIGURED}.txt` })();
    await turn.finish('Done.');

    const panel = turn.card.detailspanel_body.replaceAll('&#42;', '*');
    for (const row of ['Trying *** now', './sync *** ***', '*** was refused', '/srv/***.txt']) {
      expect(panel).toContain(row);
    }
    expect(JSON.stringify([bot.feishu.calls, turn.messages, bot.log])).not.toMatch(/walnut|maple/);
  },
  { cfg: { channels: { feishu: { appSecret: CONFIGURED } } } },
);
