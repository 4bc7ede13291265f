// OpenClaw's commands, as a person would type them.
import { formatCommand } from '../common/command';
import { hostSelector, ownerOf } from './launcher';
import { placeOf, type Place } from './place';
import type { Platform } from './platform';
import type { StateDir } from './state-dirs';

const sortable = (version: string) => version.replace(/\d+/g, (digits) => digits.padStart(9, '0'));
export const isAtLeast = (version: string, minimum: string): boolean =>
  sortable(version) >= sortable(minimum);

/** Where a person has to go to run this bot's commands. From any other account, they would start a second bot. */
function placeOfBot(host: StateDir | null, { env }: Platform): Place | undefined {
  const place = placeOf(env);
  const owner = ownerOf(host?.path)?.uid;
  if (place || owner === undefined || owner === Number(env.SUDO_UID)) return place;
  return { kind: 'account', enter: ['sudo', '-Hu', `#${owner}`] };
}

/** One of OpenClaw's commands for this host, for a person to paste. */
export function openClawCommand(host: StateDir | null, args: string[], platform: Platform): string {
  const { os } = platform;
  const format = (...words: string[]) => formatCommand(words, os);
  const place = placeOfBot(host, platform);
  if (place?.kind === 'container') return format('docker', 'exec', place.name, 'openclaw', ...args);
  const { flags = [], env = {} } = host ? hostSelector(host) : {};
  const variables = Object.entries(env).map(([key, value]) =>
    os === 'win32' ? `$env:${key}='${value.replaceAll("'", "''")}';` : `${key}=${format(value)}`,
  );
  const command = [...variables, format('openclaw', ...flags, ...args)].join(' ');
  // An interactive login shell, since that is where a version manager puts `openclaw` on the PATH.
  return place ? format(...place.enter, 'bash', '-ilc', command) : command;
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
  const { container, systemUnit } = host?.service ?? {};
  if (container?.canRestart || container?.isHelper) return background('docker', 'restart', container.name);
  if (systemUnit) return background('sudo', 'systemctl', 'restart', systemUnit);
  const foreground = host !== null && !host.service;
  return {
    command: openClawCommand(host, ['gateway', foreground ? 'run' : 'restart'], platform),
    foreground,
  };
}
