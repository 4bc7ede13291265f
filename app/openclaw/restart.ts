// Makes a gateway load the plugin anew, with OpenClaw's own commands.
import { formatCommand } from '../common/command';
import { dig, digList } from '../common/read';
import { runOpenClaw, selectHost, type Launcher } from './launcher';
import type { Platform } from './platform';
import type { StateDir } from './state-dirs';

const RELOAD_TIMEOUT_MS = 120_000;
// systemd lets running turns drain for 315 s, and OpenClaw then waits for health.
const RESTART_TIMEOUT_MS = 400_000;
const STATUS_TIMEOUT_MS = 60_000;

export const isAtLeast = (version: string, floor: string) =>
  version.localeCompare(floor, 'en', { numeric: true }) >= 0;

/** How the gateway took the request. `refused` means that it runs on as it was. */
export type Reloaded = 'reloaded' | 'restarted' | 'reload-failed' | 'refused';

export async function reloadGateway(launcher: Launcher, isRunning: boolean): Promise<Reloaded> {
  const canReload = isRunning && isAtLeast(launcher.version, '2026.9.5');
  if (canReload) {
    const reload = await runOpenClaw(launcher, ['plugins', 'reload', 'feishu', '--json'], RELOAD_TIMEOUT_MS);
    if (reload.exitCode === 0 && dig(reload.json, 'restartRequired') !== true) return 'reloaded';
  }
  // Without a service, OpenClaw restarts inside the same process, which interrupts the bot and keeps the old code.
  const service = launcher.host?.service;
  if (!service || service.systemUnit) return canReload ? 'reload-failed' : 'refused';
  const keepDefinition = isAtLeast(launcher.version, '2026.9.3') ? ['--preserve-definition'] : [];
  const restart = await runOpenClaw(
    launcher,
    ['gateway', 'restart', '--json', ...keepDefinition],
    RESTART_TIMEOUT_MS,
  );
  const happened =
    restart.exitCode === 0 || restart.timedOut || dig(restart.json, 'result') === 'restart-health-failed';
  return happened ? 'restarted' : canReload ? 'reload-failed' : 'refused';
}

/** Slow but exact: `/readyz` says ready while a crashed channel waits for its next try. Null if OpenClaw does not say. */
export async function isChannelRunning(launcher: Launcher): Promise<boolean | null> {
  const { json } = await runOpenClaw(launcher, ['channels', 'status', '--json'], STATUS_TIMEOUT_MS);
  const accounts = digList(json, 'channelAccounts', 'feishu');
  return accounts.length > 0 ? accounts.some((account) => dig(account, 'running') === true) : null;
}

/** One of OpenClaw's commands for this host, for a person to paste. */
export function openClawCommand(host: StateDir | null, args: string[], { os }: Platform): string {
  const format = (...words: string[]) => formatCommand(words, os);
  if (!host) return format('openclaw', ...args);
  const { flags, env } = selectHost(host);
  if (host.guest?.kind === 'wsl') {
    const inner = formatCommand(['openclaw', ...flags, ...args], 'linux');
    return format('wsl', '-d', host.guest.distro, '--', 'bash', '-ilc', inner);
  }
  if (host.guest) {
    const enter = host.guest.container
      ? ['exec', host.guest.container]
      : ['compose', 'exec', 'openclaw-gateway'];
    return format('docker', ...enter, 'openclaw', ...args);
  }
  const variables = Object.entries(env).map(([key, value]) =>
    os === 'win32' ? `$env:${key}='${value.replaceAll("'", "''")}';` : `${key}=${format(value)}`,
  );
  return [...variables, format('openclaw', ...flags, ...args)].join(' ');
}

/** The command that restarts this gateway. One in a terminal has to be stopped there first. */
export function restartCommand(
  host: StateDir | null,
  platform: Platform,
): { command: string; foreground: boolean } {
  const as = (...words: string[]) => ({ command: formatCommand(words, platform.os), foreground: false });
  if (host?.guest?.kind === 'docker') {
    const { container } = host.guest;
    return container
      ? as('docker', 'restart', container)
      : as('docker', 'compose', 'restart', 'openclaw-gateway');
  }
  if (host?.service?.systemUnit) return as('sudo', 'systemctl', 'restart', host.service.systemUnit);
  const foreground = host !== null && !host.service && !host.guest;
  return {
    command: openClawCommand(host, ['gateway', foreground ? 'run' : 'restart'], platform),
    foreground,
  };
}
