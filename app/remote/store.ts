// servers.json, in the app's own folder: the servers on the list, and the key that each host has shown.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { digList } from '../common/read';
import { formatAddress } from '../common/ssh-address';
import { ignore } from '../engine/durable';
import { sha256 } from '../engine/hash';
import type { ServerAddress } from '../manager/api';
import { SecretPurpose } from '../manager/api/sign-in';
import { readStore, updateStore, type Format } from '../manager/stores/store';
import type { Endpoint } from './transport/route';

/** The system's keychain, which only the desktop app can reach. */
export interface Keychain {
  isAvailable(): Promise<boolean>;
  /** Encrypts a secret, so that only this keychain can read it. */
  seal(secret: string): Promise<string>;
  open(sealed: string): Promise<string>;
}

const endpoint = { host: v.string(), port: v.number() };
const HostKey = v.looseObject({ ...endpoint, fingerprint: v.string() });
type HostKey = v.InferOutput<typeof HostKey>;

const Server = v.looseObject({
  host: v.string(),
  port: v.optional(v.number()),
  user: v.optional(v.string()),
  keyFile: v.optional(v.string()),
  /** Whose host keys it needs: its jump hosts' and its own. By default, that of its address. */
  route: v.optional(v.array(v.object(endpoint))),
  /** What signing in took. One that the user chose not to keep has no `sealed`. */
  secrets: v.optional(v.array(v.object({ purpose: SecretPurpose, sealed: v.optional(v.string()) }))),
  lastSeen: v.optional(v.number()),
});
export type Server = v.InferOutput<typeof Server>;

export const idOfEndpoint = ({ host, port }: Endpoint): string => `${host.toLowerCase()} ${port}`;

const fingerprintIn = (hostKeys: HostKey[], endpoint: Endpoint) =>
  hostKeys.find((known) => idOfEndpoint(known) === idOfEndpoint(endpoint))?.fingerprint;

const routeOf = ({ route, host, port = 22 }: Server): Endpoint[] => route ?? [{ host, port }];

/** Version 1 had one secret for a server: the passphrase of its key file if it had one, or else its password. */
function fromVersion1({ needsPassword, sealedPassword, ...server }: Server, hostKeys: HostKey[]): Server {
  if (!needsPassword) return server;
  const { host, port = 22, keyFile } = server;
  const purpose: SecretPurpose =
    keyFile === undefined
      ? { kind: 'password', name: formatAddress(server), hostKey: fingerprintIn(hostKeys, { host, port }) }
      : { kind: 'passphrase', name: keyFile };
  return {
    ...server,
    secrets: [{ purpose, sealed: typeof sealedPassword === 'string' ? sealedPassword : undefined }],
  };
}

const SERVERS: Format<{ servers: Server[]; hostKeys: HostKey[] }> = {
  file: 'servers.json',
  version: 2,
  mode: 0o600,
  parse(stored) {
    const hostKeys = digList(stored, 'hostKeys').filter((entry) => v.is(HostKey, entry));
    const servers = digList(stored, 'servers').filter((entry) => v.is(Server, entry));
    return { servers: servers.map((server) => fromVersion1(server, hostKeys)), hostKeys };
  },
};

export const machineIdOf = (...parts: (string | number)[]): string =>
  `m${sha256(parts.join('\0')).slice(0, 8)}`;
export const idOfServer = ({ user = '', host, port = 22 }: ServerAddress): string =>
  machineIdOf(user, host.toLowerCase(), port);

export class ServerStore {
  private saving = Promise.resolve();

  constructor(private readonly appData: string) {}

  list(): Server[] {
    return readStore(this.appData, SERVERS).servers;
  }

  hostKeyOf(endpoint: Endpoint): string | undefined {
    return fingerprintIn(readStore(this.appData, SERVERS).hostKeys, endpoint);
  }

  async trust({ host, port }: Endpoint, fingerprint: string): Promise<void> {
    if (this.hostKeyOf({ host, port }) === fingerprint) return;
    await updateStore(this.appData, SERVERS, ({ hostKeys }) => ({
      hostKeys: [
        ...hostKeys.filter((known) => idOfEndpoint(known) !== idOfEndpoint({ host, port })),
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

  /** A host's key is deleted with the last server that needs it. */
  async forget(address: ServerAddress): Promise<void> {
    await updateStore(this.appData, SERVERS, ({ servers, hostKeys }) => {
      const left = servers.filter((server) => idOfServer(server) !== idOfServer(address));
      const isNeededBy = (some: Server[], known: HostKey) =>
        some.flatMap(routeOf).map(idOfEndpoint).includes(idOfEndpoint(known));
      return {
        servers: left,
        hostKeys: hostKeys.filter((known) => isNeededBy(left, known) || !isNeededBy(servers, known)),
      };
    });
  }
}
