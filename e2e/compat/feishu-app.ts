// A real plugin and OpenClaw with no gateway, whose config points at the stand-in for Feishu.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { FeishuStandIn } from '../../patches/stand-in/feishu';
import { serveFeishu } from '../rig/feishu-server';
import { mustRun } from '../rig/cache';
import { writeFile } from '../support/home';
import { stranger, type StrangerOptions } from './stranger';

export const SECRET = 'made-up-secret-7f3a';
const PRELOAD = fileURLToPath(new URL('../rig/loopback.cjs', import.meta.url));
const WRONG_SECRET = 10014;

export const meteredCalls = ({ calls }: FeishuStandIn): number =>
  calls.filter(({ op }) => op !== 'token').length;

interface AppOptions extends Partial<Pick<StrangerOptions, 'version' | 'host'>> {
  /** Merged over `channels.feishu`. */
  channel?: object;
}

export async function feishuApp({ channel = {}, ...options }: AppOptions = {}) {
  const install = await stranger({ version: '2026.9.5', ...options, known: true });
  const { home, host, plugin } = install;
  const feishu = new FeishuStandIn();
  feishu.fault = ({ op, body }) =>
    op === 'token' && body.app_secret !== SECRET
      ? { kind: 'refuse', code: WRONG_SECRET, msg: `invalid secret ${String(body.app_secret)}` }
      : undefined;
  const server = await serveFeishu(feishu);
  onTestFinished(() => server.close());
  for (const name of Object.keys(home.env)) if (/_proxy$/i.test(name)) delete home.env[name];
  Object.assign(home.env, {
    NODE_EXTRA_CA_CERTS: writeFile(join(home.path, 'stand-in.pem'), server.certificate),
    NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`,
    FPM_FEISHU_PORT: String(server.port),
  });

  /** `channel` is merged over `channels.feishu`, and the rest over the config's top level. */
  function configure({ channel = {}, ...more }) {
    const own = { appId: 'cli_main', appSecret: SECRET, domain: 'https://127.0.0.1', ...channel };
    const config = { gateway: { port: 1 }, channels: { feishu: own }, ...more };
    writeFile(join(plugin.stateDir, 'openclaw.json'), JSON.stringify(config));
  }
  configure({ channel });

  /** Runs a module as a process of this OpenClaw's, which may import its SDK. */
  const inOpenClaw = (source: string) =>
    mustRun([host.node, '--input-type=module', '-e', `${source}\nprocess.exit(0);`], {
      cwd: plugin.root,
      env: home.env,
    });
  return { ...install, feishu, server, configure, inOpenClaw };
}
