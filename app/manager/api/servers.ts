// Other machines, whose bots the window lists beside this computer's.
import * as v from 'valibot';
import { argument, flag, list, option, string, time } from '../../common/schema';
import { Problem } from '../advice/problem';
import { Bot } from './bot';

export const ServerAddress = v.object({
  host: v.pipe(argument, v.regex(/^[^\s@/]{1,255}$/)),
  port: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(65_535)),
  user: v.pipe(argument, v.nonEmpty()),
  /** With neither this nor a password, the agent and the usual key files are tried. */
  keyFile: v.optional(argument),
});
export type ServerAddress = v.InferOutput<typeof ServerAddress>;

/** A server that the user added, or a WSL distro or a container that was found. */
export const Machine = v.object({
  /** The ids of its bots and installs begin with this and a colon. */
  id: string,
  kind: v.picklist(['ssh', 'wsl', 'docker']),
  name: string,
  address: v.nullable(ServerAddress),
  /** Its bots are in a scan only while it is online, so nothing stale is ever shown as true. */
  state: v.picklist(['connecting', 'online', 'offline']),
  /** When it last answered. Null while it is online, and if it never has. */
  lastSeen: v.nullable(time),
  /** Why it is offline. */
  problem: v.nullable(Problem),
  /** The connection dropped during an operation, which goes on there. */
  wasBusy: flag,
});
export type Machine = v.InferOutput<typeof Machine>;

export const ServerRequest = v.strictObject({
  ...ServerAddress.entries,
  /** The account's password, or with `keyFile` that key's passphrase. */
  password: v.optional(argument),
  /** In the system's keychain. Otherwise it is held in memory, until the app quits. */
  keepPassword: option,
  /** The fingerprint that the user has agreed to, for a host that is new to us. */
  hostKey: v.optional(argument),
});
export type ServerRequest = v.InferOutput<typeof ServerRequest>;

export const ServerChoices = v.object({
  /** From `~/.ssh/config`. */
  hosts: list(v.object({ alias: string, ...ServerAddress.entries })),
  canKeepPassword: flag,
});
export type ServerChoices = v.InferOutput<typeof ServerChoices>;

/** "Install on all". It belongs to the manager, so a page that reloads finds it again. */
export const BulkInstall = v.object({
  /** In their order, as they were at its start. */
  bots: list(Bot),
  /** One for each bot that has been tried, in the same order. */
  results: list(v.object({ problem: v.nullable(Problem) })),
  isOver: flag,
});
export type BulkInstall = v.InferOutput<typeof BulkInstall>;
