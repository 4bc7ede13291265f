// OpenClaw's commands, as a person would type them.
import { formatCommand } from '../common/command';
import { enclosingGuest } from './guests';
import { hostSelector } from './launcher';
import type { Platform } from './platform';
import type { StateDir } from './state-dirs';

const sortable = (version: string) => version.replace(/\d+/g, (digits) => digits.padStart(9, '0'));
export const isAtLeast = (version: string, minimum: string): boolean =>
  sortable(version) >= sortable(minimum);

/** One of OpenClaw's commands for this host, for a person to paste. */
export function openClawCommand(host: StateDir | null, args: string[], platform: Platform): string {
  const { os } = platform;
  const format = (...words: string[]) => formatCommand(words, os);
  if (!host) return format('openclaw', ...args);
  const { flags, env } = hostSelector(host);
  const guest = host.guest ?? enclosingGuest(platform);
  if (guest?.kind === 'wsl') {
    const inner = formatCommand(['openclaw', ...flags, ...args], 'linux');
    return format('wsl', '-d', guest.distro, '--', 'bash', '-ilc', inner);
  }
  if (guest) {
    const enter = guest.container ? ['exec', guest.container] : ['compose', 'exec', 'openclaw-gateway'];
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
  const background = (...words: string[]) => ({
    command: formatCommand(words, platform.os),
    foreground: false,
  });
  const guest = host?.guest ?? enclosingGuest(platform);
  if (guest?.kind === 'docker') {
    const { container } = guest;
    return container
      ? background('docker', 'restart', container)
      : background('docker', 'compose', 'restart', 'openclaw-gateway');
  }
  if (host?.service?.systemUnit) return background('sudo', 'systemctl', 'restart', host.service.systemUnit);
  const foreground = host !== null && !host.service && !host.guest;
  return {
    command: openClawCommand(host, ['gateway', foreground ? 'run' : 'restart'], platform),
    foreground,
  };
}
