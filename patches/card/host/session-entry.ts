// What OpenClaw has stored about a chat's session.
import type { ReplyParams, Sdk, SessionEntry } from '../contract/host-types';
import { numeric } from '../contract/values';
import type { Usage } from '../model/turn-state';

/** A reply waits for this at most. */
const READ_TIMEOUT_MS = 5000;

export type Eventually<T> = T | Promise<T>;

export const canReadSessions = (sdk: Sdk): boolean =>
  Boolean(sdk.getSessionEntryAsync ?? sdk.getSessionEntry);

function inTime<T>(reading: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The session store did not answer')), READ_TIMEOUT_MS);
    void reading.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A promise only on a host that has the asynchronous call. */
export function readSession(
  { cfg, agentId, sessionKey }: Pick<ReplyParams, 'cfg' | 'agentId' | 'sessionKey'>,
  sdk: Sdk,
): Eventually<SessionEntry | undefined> {
  if (!sessionKey) return undefined;
  const where = { agentId, sessionKey, storePath: sdk.resolveStorePath?.(cfg.session?.store, { agentId }) };
  return sdk.getSessionEntryAsync ? inTime(sdk.getSessionEntryAsync(where)) : sdk.getSessionEntry?.(where);
}

/** Of the session's last run, which OpenClaw stores before it delivers the reply. Never rejects. */
export async function readUsage(params: ReplyParams, sdk: Sdk): Promise<Usage> {
  try {
    const entry = await readSession(params, sdk);
    return {
      inputTokens: numeric(entry?.inputTokens),
      outputTokens: numeric(entry?.outputTokens),
      contextUsed: entry?.totalTokensFresh === false ? undefined : numeric(entry?.totalTokens),
      contextWindow: numeric(entry?.contextTokens),
    };
  } catch {
    return {};
  }
}
