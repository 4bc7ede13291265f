// The ways to make a gateway load the plugin anew.
import { dig, digList, digText } from '../common/read';
import type { Host } from './host';
import { ownerOf, runOpenClaw, type Launcher } from './launcher';
import type { Platform } from './platform';
import { isAtLeast } from './restart';
import type { Finished } from './run';

const QUESTION_TIMEOUT_MS = 60_000;
// OpenClaw gives the old plugin a minute to drain, and as long again to recover from that.
const RELOAD_TIMEOUT_MS = 180_000;
// systemd lets running turns drain for 315 s.
const SERVICE_TIMEOUT_MS = 400_000;
const MAX_REASON_CHARS = 400;

/** `insufficient`: OpenClaw says that only a new process would load this plugin's code. */
export type Attempt =
  | { outcome: 'done' | 'timed-out' | 'insufficient' }
  | { outcome: 'failed'; reason: string; hasRunNewCode: boolean };

export interface Restarter {
  /** A service gives a fresh process, and starts one that is stopped. A reload swaps the plugin in the old one. */
  by: 'service' | 'reload';
  run(): Promise<Attempt>;
}

interface Circumstances {
  platform: Platform;
  host: Host;
  launcher: Launcher | null;
  isRunning: boolean;
}

const isOursToManage = ({ service }: Host) =>
  Boolean(service && (!service.systemUnit || process.getuid?.() === 0));

const failed = (reason: string): Attempt => ({
  outcome: 'failed',
  reason: reason.replace(/\s+/g, ' ').trim().slice(0, MAX_REASON_CHARS),
  // The phases of a reload before this one concern the old plugin alone.
  hasRunNewCode: reason.includes('failed during activate'),
});

function attemptOf({ exitCode, timedOut, stdout, stderr, json }: Finished & { json?: unknown }): Attempt {
  if (timedOut) return { outcome: 'timed-out' };
  if (exitCode === 0) return { outcome: 'done' };
  const said = digText(json, 'error', 'message') ?? digText(json, 'error');
  return failed(said ?? (stderr.trim() || stdout.trim() || `exit code ${exitCode}`));
}

/** A running gateway outlives a bad edit of its config, but would not start again on it. */
async function configFault(launcher: Launcher | null): Promise<Attempt | undefined> {
  if (!launcher) return undefined;
  const { json } = await runOpenClaw(launcher, ['config', 'validate', '--json'], QUESTION_TIMEOUT_MS);
  if (dig(json, 'valid') !== false) return undefined;
  const issues = digList(json, 'issues').map(
    (issue) => `${digText(issue, 'path')}: ${digText(issue, 'message')}`,
  );
  return failed(`invalid config. ${issues.join('; ')}`);
}

/** Asked directly: OpenClaw's own command manages no system unit and no state dir but the usual ones. */
async function bySystemd({ platform, host, launcher, isRunning }: Circumstances): Promise<Restarter | null> {
  const { systemUnit, env: { OPENCLAW_SYSTEMD_UNIT: unit } = {} } = host.service ?? {};
  if (!unit || !isOursToManage(host)) return null;
  const user = systemUnit ? undefined : ownerOf(host.path);
  const env = {
    ...platform.env,
    // Root's own session is of no use to another user, and a scheduled job has none.
    ...(user && { DBUS_SESSION_BUS_ADDRESS: undefined }),
    XDG_RUNTIME_DIR:
      (!user && platform.env.XDG_RUNTIME_DIR) || `/run/user/${user?.uid ?? process.getuid?.()}`,
  };
  const systemctl = (verb: string, timeoutMs = QUESTION_TIMEOUT_MS) =>
    platform.run(['systemctl', systemUnit ? '--system' : '--user', verb, '--', unit], {
      env,
      user,
      timeoutMs,
    });

  // With no answer there is no systemd. Beside a stopped unit, a gateway that runs was started some other way.
  const state = (await systemctl('is-active')).stdout.trim();
  if (!/^[a-z]+$/.test(state) || (isRunning && state !== 'active')) return null;
  async function run(): Promise<Attempt> {
    await systemctl('reset-failed');
    return attemptOf(await systemctl('restart', SERVICE_TIMEOUT_MS));
  }
  return { by: 'service', run: async () => (await configFault(launcher)) ?? run() };
}

/** launchd and Windows' Task Scheduler. */
function byOpenClaw({ host, launcher }: Circumstances): Restarter | null {
  if (!host.service || !launcher) return null;
  const keepDefinition = isAtLeast(launcher.version, '2026.9.3') ? ['--preserve-definition'] : [];
  const args = ['gateway', 'restart', '--json', ...keepDefinition];
  return {
    by: 'service',
    async run() {
      const finished = await runOpenClaw(launcher, args, SERVICE_TIMEOUT_MS);
      // It has restarted, and only given up waiting for the result.
      const isUnderWay = /^(restart-health-failed|still-starting)$/.test(
        digText(finished.json, 'result') ?? '',
      );
      return isUnderWay ? { outcome: 'done' } : attemptOf(finished);
    },
  };
}

const canReload = (hostVersion: string | null): boolean => isAtLeast(hostVersion ?? '', '2026.9.5');

function byReload({ launcher, isRunning }: Circumstances): Restarter | null {
  if (!launcher || !isRunning || !canReload(launcher.version)) return null;
  return {
    by: 'reload',
    async run() {
      const finished = await runOpenClaw(
        launcher,
        ['plugins', 'reload', 'feishu', '--json'],
        RELOAD_TIMEOUT_MS,
      );
      return dig(finished.json, 'restartRequired') === true
        ? { outcome: 'insufficient' }
        : attemptOf(finished);
    },
  };
}

/** By the files alone. */
export function expectedRestarter(host: Host | null, hostVersion: string | null): Restarter['by'] | null {
  if (!host || host.guest) return null;
  return isOursToManage(host) ? 'service' : canReload(hostVersion) ? 'reload' : null;
}

/**
 * The best first. `openclaw gateway restart` with no service is not among them: it restarts inside the same
 * process, which interrupts the bot and keeps the old code.
 */
export async function findRestarters(circumstances: Circumstances): Promise<Restarter[]> {
  const byService = circumstances.platform.os === 'linux' ? bySystemd : byOpenClaw;
  return [await byService(circumstances), byReload(circumstances)].filter((way) => way !== null);
}
