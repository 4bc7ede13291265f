// One state dir can be seen from several places, as a bind mount is from the container and from its host.
import type { Bot, Scan } from '../../manager/api';
import { isSamePath, pathBelow } from './folders';
import type { Place } from './place';

export interface Sighting {
  bot: Bot;
  scan: Scan;
  /** Absent for the account that we began as. */
  place?: Place;
}

/** The first of these that tells two sightings apart decides. */
function claimsOf({ bot, scan, place }: Sighting): boolean[] {
  const install = scan.installs.find(({ id }) => id === bot.installId);
  const isRunning = install !== undefined && !['not-running', 'unknown'].includes(install.gateway);
  const isService = bot.restartBy === 'service';
  const isGatewayContainer = place?.container?.isGateway ?? false;
  return [
    // Only the manager that imported a pack can take it off.
    install?.patch?.by === 'pack',
    isRunning && isGatewayContainer,
    isRunning,
    // A container that is left from before a service took the folder must not be started beside it.
    isService && !place?.container,
    isService,
    place?.kind === 'account',
    place?.kind === 'wsl' || isGatewayContainer,
  ];
}

/** Null for a path that means something only inside its container. */
function sharedPathOf({ bot: { stateDir }, place }: Sighting): string | null {
  const isShared =
    !place?.container || place.owns.some((path) => pathBelow(path, stateDir ?? '') !== undefined);
  return isShared ? stateDir : null;
}

/** Every sighting of the same bot, with first the one whose manager is to act on it. */
export function sightingsOf(sighting: Sighting, all: Sighting[]): Sighting[] {
  const path = sharedPathOf(sighting);
  if (path === null) return [sighting];
  const rankOf = (one: Sighting) => claimsOf(one).reduce((rank, claim) => rank * 2 + Number(claim), 0);
  return all
    .filter((other) => isSamePath(path, sharedPathOf(other) ?? '\0'))
    .sort((a, b) => rankOf(b) - rankOf(a));
}
