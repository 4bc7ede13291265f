// Signing in to the window's servers: their credentials, their host keys and their stored records.
import { advise, Failure } from '../manager/advice';
import type { ServerAddress, ServerChoices, ServerRequest, SignInQuestion } from '../manager/api';
import type { Platform } from '../openclaw/platform';
import { idOfServer, type Keychain, type Server, type ServerStore } from './store';
import { connectSsh, nameOfServer, NewHostKey, type SshConnection } from './transport/ssh';
import { configuredHosts } from './transport/ssh-config';

export interface ServerSignIn {
  id: string;
  name: string;
  address: ServerAddress;
  lastSeen: number | null;
  /** Each call makes a new connection. `signal` closes it, also after this has resolved. */
  connect(signal?: AbortSignal): Promise<SshConnection>;
  /** Puts the server on the stored list. Call it once the server has answered. */
  save(): Promise<void>;
}

/** The reply of `addServer` for an error that the user can answer. Undefined for any other. */
export const questionOf = (error: unknown): SignInQuestion | undefined =>
  error instanceof NewHostKey ? { hostKey: error.hostKey } : undefined;

export class ServerSignIns {
  constructor(
    private readonly store: ServerStore,
    private readonly platform: Platform,
    private readonly keychain?: Keychain,
  ) {}

  async choices(): Promise<ServerChoices> {
    return {
      hosts: await configuredHosts(this.platform),
      canKeepPassword: this.keychain?.isAvailable() ?? false,
    };
  }

  stored(): ServerSignIn[] {
    return this.store.list().map((server) => this.signInTo(server));
  }

  /** Throws if the request cannot be met. Its id is `idOfServer(request)`. */
  requested({ password, keepPassword, hostKey: acceptedHostKey, ...address }: ServerRequest): ServerSignIn {
    const storesPassword = Boolean(keepPassword && password);
    if (storesPassword && !this.keychain?.isAvailable()) throw new Failure(advise('no-keychain'));
    const server: Server = {
      ...address,
      needsPassword: password !== undefined,
      sealedPassword: storesPassword ? this.keychain?.seal(password ?? '') : undefined,
      lastSeen: Date.now(),
    };
    // Consent is for a host that is new. It does not replace a key that we remember.
    return this.signInTo(server, { password, hostKey: this.store.hostKeyOf(address) ?? acceptedHostKey });
  }

  /** Deletes its record, its secrets and the host keys that no other server needs. */
  forget(address: ServerAddress): Promise<void> {
    return this.store.forget(address);
  }

  private signInTo(server: Server, given: { password?: string; hostKey?: string } = {}): ServerSignIn {
    const { host, port, user, keyFile, lastSeen = null } = server;
    const address = { host, port, user, keyFile };
    return {
      id: idOfServer(address),
      name: nameOfServer(address),
      address,
      lastSeen,
      connect: async (signal) => {
        const password = given.password ?? this.unseal(server);
        if (server.needsPassword && password === undefined)
          throw new Failure(advise('password-needed', { name: host }));
        const hostKey = given.hostKey ?? this.store.hostKeyOf(address);
        return connectSsh({ ...address, password, hostKey }, this.platform, signal);
      },
      save: async () => {
        if (given.hostKey !== undefined) await this.store.trust(address, given.hostKey);
        await this.store.save(server);
      },
    };
  }

  private unseal({ sealedPassword }: Server): string | undefined {
    try {
      return sealedPassword === undefined ? undefined : this.keychain?.open(sealedPassword);
    } catch {
      // The keychain is locked, or is another computer's.
      return undefined;
    }
  }
}
