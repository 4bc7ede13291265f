// Other machines, whose bots the window lists beside this computer's.
import * as v from 'valibot';
import { flag, list, string, time } from '../../common/schema';
import { Problem } from '../advice/problem';
import { Bot } from './bot';
import { ServerAddress } from './sign-in';

/** A server that the user added, or an account, a WSL distro or a container that was found. */
export const Machine = v.object({
  /** The ids of its bots and installs begin with this and a colon. */
  id: string,
  kind: v.picklist(['ssh', 'account', 'wsl', 'docker']),
  name: string,
  /** The server or the distro that it is on. Null for a server, and for a place right on this computer. */
  within: v.nullable(string),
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

/** "Install on all". It belongs to the manager, so a page that reloads finds it again. */
export const BulkInstall = v.object({
  /** In their order, as they were at its start. */
  bots: list(Bot),
  /** One for each bot that has been tried, in the same order. */
  results: list(v.object({ problem: v.nullable(Problem) })),
  /** No further bot will be begun. It is over once the current one has finished. */
  isCancelled: flag,
  isOver: flag,
});
export type BulkInstall = v.InferOutput<typeof BulkInstall>;
