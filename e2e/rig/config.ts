// The openclaw.json of a gateway under test: OpenClaw's own tools, on loopback, and asking nothing of the outside.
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
    domain: 'https://127.0.0.1',
    webhookHost: '127.0.0.1',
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

export function gatewayConfig(parts: ConfigParts): Fields {
  const pluginIds = ['feishu', ...Object.keys(parts.plugins)];
  const common = {
    update: { checkOnStart: false, auto: { enabled: false } },
    discovery: { mdns: { mode: 'off' } },
    cron: { enabled: false },
    logging: { file: parts.logFile },
    gateway: {
      mode: 'local',
      bind: 'loopback',
      port: parts.gatewayPort,
      auth: { mode: 'token', token: 'made-up-gateway-token' },
      controlUi: { enabled: false },
    },
    session: { dmScope: 'per-channel-peer' },
    models: { mode: 'replace', providers: providers(parts.modelPort) },
    agents: {
      defaults: {
        model: { primary: `${parts.api.replace('openai-', '')}/scripted` },
        workspace: parts.workspace,
        skipBootstrap: true,
        verboseDefault: parts.verbose,
        heartbeat: { every: '0m' },
      },
    },
    plugins: {
      allow: pluginIds,
      entries: Object.fromEntries(pluginIds.map((id) => [id, { enabled: true }])),
      load: { paths: Object.values(parts.plugins) },
      slots: { memory: 'none' },
    },
    channels: { feishu: feishuChannel(parts.accounts) },
  };
  return mergeConfig(
    common,
    hasNewConfig(parts.hostVersion)
      ? { telemetry: { enabled: false }, models: { catalogRefresh: { enabled: false } } }
      : { models: { pricing: { enabled: false } } },
  );
}
