import { realName, cleanPath } from '../openclaw/locate';
import type { Manager, Result } from '../manager/api';
import type { Platform } from '../openclaw/platform';
import type { MachineDeps } from './machine';
import { findOnThisComputer } from './places/find';
import { mayHavePlaces } from './places/may-have-places';
import { pathsOf, scopeIn, type Selection } from './places/scope';
import { Site } from './site';

/** This computer's places, around the manager in this process. */
export function thisComputer(
  local: Manager,
  platform: Platform,
  selection: Selection,
  deps: MachineDeps,
): Site {
  const resolve = (typed: string) => realName(cleanPath(typed, platform));
  return new Site(
    {
      serverName: null,
      own: (method, request) => (local[method] as (request: object) => Promise<Result<unknown>>)(request),
      find: async () =>
        mayHavePlaces(platform)
          ? findOnThisComputer(platform, pathsOf(selection.scope).map(resolve))
          : { places: [] },
      scopeIn: (place) => scopeIn(place, selection, resolve),
    },
    deps,
  );
}
