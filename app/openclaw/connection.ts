// Whether the bot is connected to Feishu. Only OpenClaw's CLI can ask that, and it takes seconds to start:
// `/readyz` says ready for two minutes after a channel starts, and while a crashed one waits for its next try.
import { dig, digList, digText } from '../common/read';
import { runOpenClaw, type Launcher } from './launcher';
import { isAtLeast } from './restart';

const TIMEOUT_MS = 60_000;
/** Earlier plugins tell OpenClaw nothing about their connection. */
const REPORTED_SINCE = '2026.7';

export type Connection =
  | { state: 'connected' }
  /** `crashed`: no account runs at all, as when the plugin's code fails to load. */
  | { state: 'disconnected'; accounts: string[]; crashed: boolean }
  /** `unanswered`: OpenClaw was asked and did not say. Otherwise there is nobody to ask. */
  | { state: 'unknown'; unanswered?: boolean };

/** What OpenClaw said, and when it was asked. */
export interface ConnectionReading {
  at: number;
  connection: Connection;
}

/** Over the webhook, connected means that the plugin listens. Whether Feishu can reach it, nothing here shows. */
export async function askConnection(launcher: Launcher, pluginVersion: string | null): Promise<Connection> {
  const args = ['channels', 'status', '--json', '--timeout', String(TIMEOUT_MS / 2)];
  const { json } = await runOpenClaw(launcher, args, TIMEOUT_MS);
  const accounts = digList(json, 'channelAccounts', 'feishu').filter(
    (account) => dig(account, 'enabled') !== false && dig(account, 'configured') !== false,
  );
  if (accounts.length === 0) return { state: 'unknown', unanswered: true };
  const isReported = isAtLeast(pluginVersion ?? '', REPORTED_SINCE);
  const isRunning = (account: unknown) => dig(account, 'running') === true;
  const down = accounts.filter(
    (account) => !isRunning(account) || (isReported && dig(account, 'connected') !== true),
  );
  if (down.length === 0) return { state: isReported ? 'connected' : 'unknown' };
  return {
    state: 'disconnected',
    accounts: down.map((account) => digText(account, 'accountId') ?? 'default'),
    crashed: !accounts.some(isRunning),
  };
}
