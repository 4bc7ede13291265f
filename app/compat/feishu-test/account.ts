// One Feishu account as the gateway would have it: OpenClaw's reading of the config, and the plugin's own client.
import type { Account, Config, LarkClient } from '../../../patches/card/contract/host-types';
import type { RequiredSeam } from '../../../patches/card/contract/seam';
import { fields, filled, type Fields } from '../../../patches/card/contract/values';
import { Api } from '../../../patches/card/feishu/api';
import { Journal } from '../../../patches/card/feishu/journal';
import { AppLoad } from '../../../patches/card/feishu/pacing';
import { tryImportFromHost, importFromHost } from '../scratch/child-io';

const TIMEOUT_MS = 15_000;

export type Credentials = Account & { appSecret?: string; domain?: string };

/** Rejects if OpenClaw cannot be loaded. The reader fails if OpenClaw does not accept its config. */
export async function configReader(): Promise<() => Config | Promise<Config>> {
  const readPrepared = await tryImportFromHost<() => Config>('readRuntimeConfig');
  if (!readPrepared) return importFromHost<() => Config>('getRuntimeConfig');
  const capture = await importFromHost<() => () => Promise<unknown>>('captureRuntimeConfigAsyncReader');
  return async () => {
    const prepare = capture();
    await prepare();
    return readPrepared();
  };
}

/** A gateway gives its own proxy to each process that it starts in this way, and the plugin's client goes by it. */
export function applyProxy(cfg: Config, byDefault: boolean): void {
  const { enabled = byDefault, proxyUrl, tls } = fields(fields(cfg).proxy);
  const url = filled(proxyUrl) ?? filled(process.env.OPENCLAW_PROXY_URL);
  if (!enabled || !url) return;
  const caFile = filled(fields(tls).caFile);
  Object.assign(
    process.env,
    { HTTPS_PROXY: url, https_proxy: url, HTTP_PROXY: url, http_proxy: url, NO_PROXY: '', no_proxy: '' },
    { OPENCLAW_PROXY_ACTIVE: '1', ...(caFile && { OPENCLAW_PROXY_CA_FILE: caFile }) },
  );
}

/** An account's own key replaces the channel's. */
export function settingsOf(cfg: Config, account: string): Fields {
  const channel = cfg.channels?.feishu;
  return { ...channel, ...channel?.accounts?.[account] };
}

/** Undefined if the id or the secret is not set, or is a reference that leads nowhere. */
export async function readAccount(
  seam: RequiredSeam,
  cfg: Config,
  id: string,
): Promise<Credentials | undefined> {
  type Resolve = (params: object) => Promise<{ value?: string }>;
  const resolve = await importFromHost<Resolve>('resolveConfiguredSecretInputString');
  const channel = cfg.channels?.feishu;
  const own = channel?.accounts?.[id];
  async function read(key: string) {
    const path = `channels.feishu.${own && key in own ? `accounts.${id}.` : ''}${key}`;
    return (await resolve({ config: cfg, env: process.env, path, value: settingsOf(cfg, id)[key] })).value;
  }
  const resolved = { ...own, appId: await read('appId'), appSecret: await read('appSecret') };
  if (!resolved.appId || !resolved.appSecret) return undefined;
  const feishu = { ...channel, accounts: { [id]: resolved } };
  return seam.resolveFeishuRuntimeAccount({ cfg: { ...cfg, channels: { feishu } }, accountId: id });
}

function apiOn(client: LarkClient, account: Account): Api {
  const connection = {
    client,
    load: new AppLoad(),
    timeoutMs: account.config?.httpTimeoutMs ?? TIMEOUT_MS,
    // This process's token is only seconds old.
    forgetToken: () => Promise.resolve(),
    inContext: <T>(call: () => T) => call(),
  };
  return new Api(connection, new Journal({ id: account.accountId }, { recordTurn() {}, recordUsage() {} }));
}

/** `anonymous` carries no token, and is for asking for one, which costs nothing. */
export function connect(seam: RequiredSeam, account: Account, onCall: () => void) {
  const client = seam.createFeishuClient(account);
  function request(this: LarkClient, options: object) {
    onCall();
    return client.request.call(this, options);
  }
  const variant = (changes: PropertyDescriptorMap) => Object.create(client, changes) as LarkClient;
  return {
    api: apiOn(variant({ request: { value: request } }), account),
    anonymous: apiOn(variant({ disableTokenCache: { value: true } }), account),
  };
}
