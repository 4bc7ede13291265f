// servers.json, in the app's own folder: the servers on the list, and the key that each host has shown.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { digList } from '../common/read';
import { ignore } from '../engine/durable';
import { sha256 } from '../engine/hash';
import type { ServerAddress } from '../manager/api';
import { readStore, updateStore, type Format } from '../manager/stores/store';

/** The system's keychain, which only the desktop app can reach. */
export interface Keychain {
  isAvailable(): boolean;
  /** Encrypts a secret, so that only this keychain can read it. */
  seal(secret: string): string;
  open(sealed: string): string;
}

const endpoint = { host: v.string(), port: v.number() };
const HostKey = v.looseObject({ ...endpoint, fingerprint: v.string() });
const Server = v.looseObject({
  ...endpoint,
  user: v.string(),
  keyFile: v.optional(v.string()),
  /** It was added with a password or a passphrase, so there is no use in trying it without. */
  needsPassword: v.optional(v.boolean()),
  sealedPassword: v.optional(v.string()),
  lastSeen: v.optional(v.number()),
});
export type Server = v.InferOutput<typeof Server>;

const SERVERS: Format<{ servers: Server[]; hostKeys: v.InferOutput<typeof HostKey>[] }> = {
  file: 'servers.json',
  version: 1,
  mode: 0o600,
  parse: (stored) => ({
    servers: digList(stored, 'servers').filter((entry) => v.is(Server, entry)),
    hostKeys: digList(stored, 'hostKeys').filter((entry) => v.is(HostKey, entry)),
  }),
};

type Endpoint = Pick<ServerAddress, 'host' | 'port'>;

const isSameEndpoint = (a: Endpoint, b: Endpoint) =>
  a.port === b.port && a.host.toLowerCase() === b.host.toLowerCase();

export const machineIdOf = (...parts: (string | number)[]): string =>
  `m${sha256(parts.join('\0')).slice(0, 8)}`;
export const idOfServer = ({ user, host, port }: ServerAddress): string =>
  machineIdOf(user, host.toLowerCase(), port);

export class ServerStore {
  private saving = Promise.resolve();

  constructor(private readonly appData: string) {}

  list(): Server[] {
    return readStore(this.appData, SERVERS).servers;
  }

  hostKeyOf(endpoint: Endpoint): string | undefined {
    return readStore(this.appData, SERVERS).hostKeys.find((known) => isSameEndpoint(known, endpoint))
      ?.fingerprint;
  }

  async trust({ host, port }: Endpoint, fingerprint: string): Promise<void> {
    if (this.hostKeyOf({ host, port }) === fingerprint) return;
    await updateStore(this.appData, SERVERS, ({ hostKeys }) => ({
      hostKeys: [
        ...hostKeys.filter((known) => !isSameEndpoint(known, { host, port })),
        { host, port, fingerprint },
      ],
    }));
  }

  /** One that is on the list already keeps its place. */
  async save(server: Server): Promise<void> {
    await updateStore(this.appData, SERVERS, ({ servers }) => ({
      servers: [...new Map([...servers, server].map((entry) => [idOfServer(entry), entry])).values()],
    }));
  }

  /** In the background. */
  saveLastSeen(id: string, lastSeen: number): void {
    const save = async () => {
      if (!this.list().some((server) => idOfServer(server) === id)) return;
      await updateStore(this.appData, SERVERS, ({ servers }) => ({
        servers: servers.map((server) => (idOfServer(server) === id ? { ...server, lastSeen } : server)),
      }));
    };
    this.saving = this.saving.then(save).catch(ignore);
  }

  /** Resolves once the background saves have finished. */
  flush(): Promise<void> {
    return this.saving;
  }

  async erase(): Promise<void> {
    await this.flush();
    await fs.rm(join(this.appData, SERVERS.file), { force: true });
  }

  /** The host's key is deleted with the last account on that host. */
  async forget(address: ServerAddress): Promise<void> {
    await updateStore(this.appData, SERVERS, ({ servers, hostKeys }) => {
      const left = servers.filter((server) => idOfServer(server) !== idOfServer(address));
      const isNeeded = left.some((server) => isSameEndpoint(server, address));
      return {
        servers: left,
        hostKeys: hostKeys.filter((known) => isNeeded || !isSameEndpoint(known, address)),
      };
    });
  }
}
