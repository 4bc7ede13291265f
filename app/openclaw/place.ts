// What a manager is told of the account, distro or container in which it was started from outside.
import { isWithin } from '../common/read';

export const PLACE_VARIABLE = 'FEISHU_PATCH_PLACE';

export interface ContainerPlace {
  kind: 'container';
  name: string;
  /** Its main process, which is the gateway. */
  argv: string[];
  /** The home of the gateway's user, which need not be the user that `docker exec` gives us. */
  home: string;
  /** The folders whose files outlast it. */
  mounts: string[];
  /** On one of those, for our own files. Absent if the bot's state is on none. */
  folder?: string;
  /** False if `docker restart` could end it for good, or if it may not be the gateway's. */
  canRestart: boolean;
  /** It does not run, and this is a helper container that has only its mounts. */
  isHelper: boolean;
}

export type Place =
  | ContainerPlace
  /** `enter` is what a person types, outside, before a command that is to run here. */
  | { kind: 'account'; enter: string[] };

/** Undefined for a manager that a person has started, or that runs as the account that signed in. */
export function placeOf(env: NodeJS.ProcessEnv): Place | undefined {
  const json = env[PLACE_VARIABLE];
  return json ? (JSON.parse(json) as Place) : undefined;
}

export function containerOf(env: NodeJS.ProcessEnv): ContainerPlace | undefined {
  const place = placeOf(env);
  return place?.kind === 'container' ? place : undefined;
}

export const isOnMount = ({ mounts }: ContainerPlace, path: string): boolean =>
  mounts.some((mount) => isWithin(mount, path));

/** In a helper container, a path that is on no mount leads to the image's file, and not to the bot's. */
export function isOutOfReach(env: NodeJS.ProcessEnv, path: string): boolean {
  const container = containerOf(env);
  return container !== undefined && container.isHelper && !isOnMount(container, path);
}
