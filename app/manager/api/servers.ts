// Other machines, whose bots the window lists beside this computer's.
import type { Problem, Result } from './advice';
import type { InstallRequest } from './operations';
import type { Bot } from './status';

export interface ServerAddress {
  host: string;
  port: number;
  user: string;
  /** With neither this nor a password, the agent and the usual key files are tried. */
  keyFile?: string;
}

/** A server that the user added, or a WSL distro or a container that was found. */
export interface Machine {
  /** The ids of its bots and installs begin with this and a colon. */
  id: string;
  kind: 'ssh' | 'wsl' | 'docker';
  name: string;
  address: ServerAddress | null;
  /** Its bots are in a scan only while it is online, so nothing stale is ever shown as true. */
  state: 'connecting' | 'online' | 'offline';
  /** When it last answered. Null while it is online, and if it never has. */
  lastSeen: number | null;
  /** Why it is offline. */
  problem: Problem | null;
  /** The connection dropped during an operation, which goes on there. */
  wasBusy: boolean;
}

export interface ServerRequest extends ServerAddress {
  /** The account's password, or with `keyFile` that key's passphrase. */
  password?: string;
  /** In the system's keychain. Otherwise it is held in memory, until the app quits. */
  keepPassword?: boolean;
  /** The fingerprint that the user has agreed to, for a host that is new to us. */
  hostKey?: string;
}

export interface ServerChoices {
  /** From `~/.ssh/config`. */
  hosts: ({ alias: string } & ServerAddress)[];
  canKeepPassword: boolean;
}

/** "Install on all". It belongs to the manager, so a page that reloads finds it again. */
export interface BulkInstall {
  /** In their order, as they were at its start. */
  bots: Bot[];
  /** How many have the card by now. */
  done: number;
  /** Why the next one failed. */
  problem?: Problem;
  isOver: boolean;
}

type Nothing = Record<string, never>;

/** Only the manager that joins machines has these. */
export interface ServersApi {
  serverChoices: (request: Nothing) => Promise<Result<ServerChoices>>;
  /** Also signs in anew to a server on the list. For a new host, returns its key and sends it nothing. */
  addServer: (request: ServerRequest) => Promise<Result<{ machineId: string } | { hostKey: string }>>;
  reconnect: (request: { machineId: string }) => Promise<Result<Nothing>>;
  /** With `erase`, first rolls back its bots and deletes all that we put there. */
  forgetServer: (request: { machineId: string; erase?: boolean }) => Promise<Result<Nothing>>;
  /** Returns at once. Scans then have the `round`, which stops at its first failure. */
  startBulkInstall: (request: { installs: InstallRequest[] }) => Promise<Result<Nothing>>;
  /** Lets the bot in hand finish, leaves the rest, and drops the outcome. */
  endBulkInstall: (request: Nothing) => Promise<Result<Nothing>>;
}
