// The openclaw.json of a gateway under test: what `openclaw onboard` and the Feishu set-up write, except where a comment says why not.
import { sha256 } from '../../app/engine/hash';
import { isAtLeast } from '../../app/openclaw/restart';
import { isFields } from '../../patches/stand-in/fields';
import type { Fields } from '../../patches/stand-in/protocol';
import type { ModelApi } from './model-apis';

export const SECRETS = {
  appSecret: 'made-up-app-secret',
  encryptKey: 'made-up-encrypt-key',
  verificationToken: 'made-up-verification-token',
};

/** Feishu's SDK opens no long connection for an id of any other form. */
export const appIdOf = (account = 'default'): string => `cli_${sha256(account).slice(0, 16)}`;

export type ConnectionMode = 'websocket' | 'webhook';

export interface Account {
  appId: string;
  connectionMode: ConnectionMode;
  webhookPort: number;
  config: Fields;
}

export interface ConfigParts {
  hostVersion: string;
  workspace: string;
  logFile: string;
  gatewayPort: number;
  modelPort: number;
  api: ModelApi;
  verbose: 'off' | 'on' | 'full';
  accounts: Record<string, Account>;
  /** Plugin id to folder. */
  plugins: Record<string, string>;
}

/** The 2026.9 line renamed a number of keys, the plugin's streaming settings among them. */
export const hasNewConfig = (version: string): boolean => isAtLeast(version, '2026.9');

/**
 * By default all direct chats share one session, and so one history and one run at a time. This is for tests in
 * which people talk to the bot at the same time, or set something for their own session.
 */
export const SESSION_PER_PERSON = { session: { dmScope: 'per-channel-peer' } };

/** Objects merge key by key, and null removes a key. */
export function mergeConfig(base: Fields, changes: Fields): Fields {
  const merged = { ...base };
  for (const [key, value] of Object.entries(changes)) {
    const old = merged[key];
    if (value === null) delete merged[key];
    else merged[key] = isFields(old) && isFields(value) ? mergeConfig(old, value) : value;
  }
  return merged;
}

function feishuChannel(accounts: Record<string, Account>): Fields {
  const { default: first, ...others } = Object.fromEntries(
    Object.entries(accounts).map(([id, { config, ...own }]) => [id, { ...SECRETS, ...own, ...config }]),
  );
  return {
    enabled: true,
    // The stand-in for Feishu.
    domain: 'https://127.0.0.1',
    webhookHost: '127.0.0.1',
    // The set-up admits its owner alone. Tests make up their people and groups as they go.
    dmPolicy: 'open',
    groupPolicy: 'open',
    allowFrom: ['*'],
    ...first,
    ...(Object.keys(others).length > 0 && { accounts: others }),
  };
}

/** Both APIs are always there, as `completions/scripted` and `responses/scripted`. */
function providers(port: number): Fields {
  const model = {
    id: 'scripted',
    name: 'Scripted',
    reasoning: true,
    contextWindow: 1_000_000,
    maxTokens: 65_536,
  };
  const provider = (api: ModelApi) => ({
    api,
    baseUrl: `http://127.0.0.1:${port}/v1`,
    apiKey: 'made-up-api-key',
    models: [model],
  });
  return { completions: provider('openai-completions'), responses: provider('openai-responses') };
}

/** Nothing may be asked of the outside. */
const offline = (hostVersion: string): Fields => ({
  update: { checkOnStart: false, auto: { enabled: false } },
  discovery: { mdns: { mode: 'off' } },
  ...(hasNewConfig(hostVersion)
    ? { telemetry: { enabled: false }, models: { catalogRefresh: { enabled: false } } }
    : { models: { pricing: { enabled: false } } }),
});

export function gatewayConfig(parts: ConfigParts): Fields {
  const pluginIds = ['feishu', ...Object.keys(parts.plugins)];
  const pluginPaths = Object.values(parts.plugins);
  return mergeConfig(offline(parts.hostVersion), {
    // The default is one file for all of the machine's gateways.
    logging: { file: parts.logFile },
    gateway: {
      mode: 'local',
      bind: 'loopback',
      port: parts.gatewayPort,
      auth: { mode: 'token', token: 'made-up-gateway-token' },
      // OpenClaw's own web page. Each new home would get a copy of its 54 MB.
      controlUi: { enabled: false },
    },
    // 2026.7's onboarding chose `coding` and a session for each person. Every host gets today's choices.
    tools: { profile: 'full' },
    hooks: { internal: { entries: { 'session-memory': { enabled: true } } } },
    models: { mode: 'replace', providers: providers(parts.modelPort) },
    // The nightly memory job and the heartbeat start runs by the clock, which would take a test's scripted steps.
    cron: { enabled: false },
    // Before 2026.9 every session starts afresh at 04:00, which would cut a test's conversation in two.
    ...(!hasNewConfig(parts.hostVersion) && {
      session: { reset: { atHour: (new Date().getHours() + 12) % 24 } },
    }),
    // Onboarding also names the agent. The name becomes the title of every card, so a test that wants one sets it.
    agents: {
      defaults: {
        heartbeat: { every: '0m' },
        model: { primary: `${parts.api.replace('openai-', '')}/scripted` },
        workspace: parts.workspace,
        ...(parts.verbose !== 'off' && { verboseDefault: parts.verbose }),
      },
    },
    plugins: {
      entries: Object.fromEntries(pluginIds.map((id) => [id, { enabled: true }])),
      ...(pluginPaths.length > 0 && { load: { paths: pluginPaths } }),
    },
    channels: { feishu: feishuChannel(parts.accounts) },
  });
}
