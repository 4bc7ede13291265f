// Which places --in, TARGET and --state-dir lead to, and what a path is called there.
import type { Scope } from '../../manager/context';
import { pathBelow, toInside } from './folders';
import type { Place } from './place';

export interface Selection {
  scope: Scope;
  /** The name of the one place to act in. */
  place?: string;
  /** A path that is not known outside a place is taken for one inside it. So it is whenever `place` is named. */
  takesInsidePaths?: boolean;
}

export const pathsOf = ({ stateDir, target }: Scope): string[] => [stateDir ?? [], target ?? []].flat();

/** Null if the place is not selected. `resolve` makes a path as typed absolute. */
export function scopeIn(
  { name, owns, folders }: Place,
  { scope, place, takesInsidePaths }: Selection,
  resolve = (typed: string) => typed,
): Scope | null {
  if (place !== undefined && place !== name) return null;
  const inside: Scope = {};
  for (const key of ['stateDir', 'target'] as const) {
    const typed = scope[key];
    if (typed === undefined) continue;
    const path = resolve(typed);
    const isOwn = owns.some((folder) => pathBelow(folder, path) !== undefined);
    if (!isOwn && !takesInsidePaths && place === undefined) return null;
    inside[key] = (isOwn && toInside(folders, path)) || typed;
  }
  return inside;
}
