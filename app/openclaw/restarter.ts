// The ways to make a gateway load the plugin anew.
import { sleep } from '../common/process';
import { dig, digList, digText } from '../common/read';
import { readGatewayLock, type GatewayLock } from './gateway-lock';
import type { Host } from './host';
import { ownerOf, runOpenClaw, type Launcher } from './launcher';
import type { ContainerPlace } from './place';
import type { Platform } from './platform';
import { isAtLeast } from './restart';
import { restartModeOf } from './restart-mode';
import type { Finished } from './run';
import { systemctl, type Unit } from './systemctl';

const QUERY_TIMEOUT_MS = 60_000;
// A gateway lets running turns drain for 315 s.
const STOP_TIMEOUT_MS = 400_000;
const POLL_MS = 200;
const MAX_REASON_CHARS = 400;

/**
 * `no-restarter`: this method was available when it was chosen, and no longer is.
 * `from-outside`: the restart will end this process too, so a program outside has to make it.
 */
export type Attempt =
  { outcome: 'done' | 'timed-out' | 'no-restarter' | 'from-outside' } | { outcome: 'failed'; reason: string };

export interface Restarter {
  /** `service`: its service manager restarts it, or starts it if it is stopped. `reload`: it restarts itself. */
  by: 'service' | 'reload';
  run(): Promise<Attempt>;
}

interface RestartContext {
  platform: Platform;
  host: Host;
  launcher: Launcher | null;
  isRunning: boolean;
  /** The plugin is part of OpenClaw's own code, which a process loads only once. */
  isBundled: boolean;
}

const canManageService = ({ service }: Host) =>
  service?.container?.canRestart ?? Boolean(service && (!service.systemUnit || process.getuid?.() === 0));

export const failed = (reason: string): Extract<Attempt, { outcome: 'failed' }> => ({
  outcome: 'failed',
  reason: reason.replace(/\s+/g, ' ').trim().slice(0, MAX_REASON_CHARS),
});

function toAttempt({ exitCode, timedOut, stdout, stderr, json }: Finished & { json?: unknown }): Attempt {
  if (timedOut) return { outcome: 'timed-out' };
  if (exitCode === 0) return { outcome: 'done' };
  const message = digText(json, 'error', 'message') ?? digText(json, 'error');
  return failed(message ?? (stderr.trim() || stdout.trim() || `exit code ${exitCode}`));
}

/** A running gateway outlives a bad edit of its config, but would not start again on it. */
async function validateConfig(launcher: Launcher | null): Promise<Attempt | undefined> {
  if (!launcher) return undefined;
  const { json } = await runOpenClaw(launcher, ['config', 'validate', '--json'], QUERY_TIMEOUT_MS);
  if (dig(json, 'valid') !== false) return undefined;
  const issues = digList(json, 'issues').map(
    (issue) => `${digText(issue, 'path')}: ${digText(issue, 'message')}`,
  );
  return failed(`invalid config. ${issues.join('; ')}`);
}

/** Asked directly: OpenClaw's own command manages no system unit and no state dir but the usual ones. */
async function systemdRestarter({
  platform,
  host,
  launcher,
  isRunning,
}: RestartContext): Promise<Restarter | null> {
  const { systemUnit, env: { OPENCLAW_SYSTEMD_UNIT: name } = {} } = host.service ?? {};
  if (!name || !canManageService(host)) return null;
  const unit: Unit = { name, scope: systemUnit ? 'system' : 'user', owner: ownerOf(host.path) };

  // With no answer there is no systemd. Beside a stopped unit, a gateway that runs was started some other way.
  const state = (await systemctl(platform, unit, ['is-active'])).stdout.trim();
  if (!/^[a-z]+$/.test(state) || (isRunning && state !== 'active')) return null;
  async function run(): Promise<Attempt> {
    await systemctl(platform, unit, ['reset-failed']);
    return toAttempt(await systemctl(platform, unit, ['restart'], STOP_TIMEOUT_MS));
  }
  return { by: 'service', run: async () => (await validateConfig(launcher)) ?? run() };
}

/** launchd and Windows' Task Scheduler. */
function serviceCommandRestarter({ host, launcher }: RestartContext): Restarter | null {
  if (!host.service || !launcher) return null;
  const keepDefinition = isAtLeast(launcher.version, '2026.9.3') ? ['--preserve-definition'] : [];
  const args = ['gateway', 'restart', '--json', ...keepDefinition];
  return {
    by: 'service',
    async run() {
      const finished = await runOpenClaw(launcher, args, STOP_TIMEOUT_MS);
      // It has restarted, and only given up waiting for the result.
      const isUnderWay = /^(restart-health-failed|still-starting)$/.test(
        digText(finished.json, 'result') ?? '',
      );
      return isUnderWay ? { outcome: 'done' } : toAttempt(finished);
    },
  };
}

/** A helper container lacks the variables that the config may need, so it would find faults that are none. */
const containerRestarter = ({ launcher }: RestartContext, { isHelper }: ContainerPlace): Restarter => ({
  by: 'service',
  run: async () => (await validateConfig(isHelper ? null : launcher)) ?? { outcome: 'from-outside' },
});

/** An earlier host keeps a plugin's old code until its process ends. */
const canRestartItself = (hostVersion: string | null): boolean => isAtLeast(hostVersion ?? '', '2026.9.5');

async function requestRestart(launcher: Launcher, host: Host, target: GatewayLock): Promise<Attempt> {
  // With a target, no other gateway can take the request, and OpenClaw adds no wait of its own.
  const params = JSON.stringify({ reason: 'feishu-patch', target });
  const timeout = String(QUERY_TIMEOUT_MS / 2);
  const args = [
    'gateway',
    'call',
    'gateway.restart.request',
    '--json',
    '--params',
    params,
    '--timeout',
    timeout,
  ];
  const asked = toAttempt(await runOpenClaw(launcher, args, QUERY_TIMEOUT_MS));
  const hasStopped = () => readGatewayLock(host.path)?.ownerId !== target.ownerId;
  // A gateway that stops at once may never send its answer.
  if (asked.outcome !== 'done' && !hasStopped()) return asked;
  const deadline = Date.now() + STOP_TIMEOUT_MS;
  while (!hasStopped()) {
    if (Date.now() > deadline) return { outcome: 'timed-out' };
    await sleep(POLL_MS);
  }
  return { outcome: 'done' };
}

/**
 * `openclaw plugins reload` would be quicker. But it starts the channel inside its own request, and every later turn
 * then acts with the authority of a client that has gone: approvals fail until the gateway restarts.
 */
async function selfRestarter({
  host,
  launcher,
  isRunning,
  isBundled,
}: RestartContext): Promise<Restarter | null> {
  if (!launcher || !isRunning || !canRestartItself(launcher.version)) return null;
  const findTarget = async () => {
    const lock = readGatewayLock(host.path);
    const mode = lock?.ownerId && (await restartModeOf(launcher, lock.pid));
    return mode === 'new-process' || (mode === 'same-process' && !isBundled) ? lock : undefined;
  };
  if (!(await findTarget())) return null;
  const run = async (): Promise<Attempt> => {
    // Found again, since the wait for an idle bot may have been long.
    const target = await findTarget();
    return target ? requestRestart(launcher, host, target) : { outcome: 'no-restarter' };
  };
  return { by: 'reload', run: async () => (await validateConfig(launcher)) ?? run() };
}

/** How a restart would go, judged from files without starting a program. */
export function expectedRestarter(host: Host | null, hostVersion: string | null): Restarter['by'] | null {
  if (!host) return null;
  return canManageService(host) ? 'service' : canRestartItself(hostVersion) ? 'reload' : null;
}

/** The available ways to restart, best first. */
export async function findRestarters(context: RestartContext): Promise<Restarter[]> {
  const container = context.host.service?.container;
  if (container?.canRestart) return [containerRestarter(context, container)];
  const serviceRestarter = context.platform.os === 'linux' ? systemdRestarter : serviceCommandRestarter;
  return [await serviceRestarter(context), await selfRestarter(context)].filter(
    (restarter) => restarter !== null,
  );
}
