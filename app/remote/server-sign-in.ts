// Signing in to the window's servers: their credentials, their host keys and their stored records.
import { formatAddress } from '../common/ssh-address';
import { advise, Failure } from '../manager/advice';
import type {
  Secret,
  SecretPurpose,
  ServerAddress,
  ServerChoices,
  ServerRequest,
  SignInQuestion,
} from '../manager/api';
import type { Platform } from '../openclaw/platform';
import { idOfEndpoint, idOfServer, type Keychain, type Server, type ServerStore } from './store';
import { SecretNeeded, UntrustedHostKey } from './transport/questions';
import type { Endpoint } from './transport/route';
import { isSamePurpose } from './transport/sign-in';
import { connectSsh, type Login, type SignedIn, type SshConnection } from './transport/ssh';
import { savedHosts } from './transport/ssh-config';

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
  error instanceof UntrustedHostKey || error instanceof SecretNeeded ? error.question : undefined;

function describe({ host, port, user, keyFile }: ServerAddress) {
  const address = { host, port, user, keyFile };
  return { id: idOfServer(address), name: formatAddress(address), address };
}

/** The server has refused the password or the key file in the request itself, so the user is to correct that. */
function isRequestRefused(error: unknown, { password, keyFile }: ServerRequest): error is Failure {
  if (!(error instanceof SecretNeeded) || error.hop.isJumpHost) return false;
  if (error.problem.code !== 'sign-in-refused') return false;
  return (error.question.wasWrong ? password : keyFile) !== undefined;
}

export class ServerSignIns {
  /**
   * The host keys that the user has agreed to and that are not stored yet, so that a wrong password does not bring
   * the question back. Each holds only while the stored key is the one that it was agreed over.
   */
  private readonly agreed = new Map<string, { fingerprint: string; stored?: string }>();

  constructor(
    private readonly store: ServerStore,
    private readonly platform: Platform,
    private readonly keychain?: Keychain,
  ) {}

  async choices(): Promise<ServerChoices> {
    return {
      hosts: await savedHosts(this.platform),
      canKeepPassword: (await this.keychain?.isAvailable()) ?? false,
    };
  }

  stored(): ServerSignIn[] {
    return this.store.list().map((server) => {
      const described = describe(server);
      return {
        ...described,
        lastSeen: server.lastSeen ?? null,
        connect: async (signal) => this.connectAgain(described.address, await this.secretsOf(server), signal),
        save: () => this.store.save(server),
      };
    });
  }

  /** Its id is `idOfServer(request)`. Its `connect` rejects if the request cannot be met. */
  requested(request: ServerRequest): ServerSignIn {
    const { password, secrets = [], keepPassword } = request;
    const described = describe(request);
    const { address } = described;
    const login: Login = {
      address,
      password,
      secrets,
      expectedKey: ({ knownAs }, shown) => this.expectedKey(knownAs, shown, request),
    };
    let signedIn: SignedIn | undefined;
    let isSaved = false;
    return {
      ...described,
      lastSeen: Date.now(),
      connect: async (signal) => {
        if (signedIn && isSaved) return this.connectAgain(address, signedIn.secrets, signal);
        if (keepPassword && !(await this.keychain?.isAvailable())) throw new Failure(advise('no-keychain'));
        const connection = await this.connectFirst(login, request, signal);
        signedIn = connection;
        return connection;
      },
      save: async () => {
        if (!signedIn) throw new Error('A server is saved only after it has been signed in to.');
        await this.save(address, signedIn, keepPassword);
        isSaved = true;
      },
    };
  }

  /** Deletes its record, its secrets and the host keys that no other server needs. */
  forget(address: ServerAddress): Promise<void> {
    return this.store.forget(address);
  }

  /** A kept secret answers in the user's place. It waits for its question, so an old one cannot shut out a new key. */
  private async connectFirst(
    login: Login,
    request: ServerRequest,
    signal?: AbortSignal,
  ): ReturnType<typeof connectSsh> {
    try {
      return await connectSsh(login, this.platform, signal);
    } catch (error) {
      if (isRequestRefused(error, request)) throw new Failure(error.problem);
      if (!(error instanceof SecretNeeded) || error.question.wasWrong) throw error;
      const { purpose } = error.question;
      const value = await this.keptSecret(login.address, purpose);
      if (value === undefined || login.secrets.some((given) => isSamePurpose(given.purpose, purpose)))
        throw error;
      return this.connectFirst(
        { ...login, secrets: [...login.secrets, { purpose, value }] },
        request,
        signal,
      );
    }
  }

  /** Takes only stored host keys, and secrets that are tied to their purpose. */
  private connectAgain(address: ServerAddress, secrets: Secret[], signal?: AbortSignal) {
    const expectedKey: Login['expectedKey'] = ({ knownAs }) => this.store.hostKeyOf(knownAs);
    return connectSsh({ address, secrets, expectedKey }, this.platform, signal);
  }

  private expectedKey(endpoint: Endpoint, shown: string, consent: ServerRequest): string | undefined {
    const stored = this.store.hostKeyOf(endpoint);
    const agreed = this.agreed.get(idOfEndpoint(endpoint));
    const expected = agreed && agreed.stored === stored ? agreed.fingerprint : stored;
    if (consent.hostKey !== shown || consent.replacesHostKey !== expected) return expected;
    this.agreed.set(idOfEndpoint(endpoint), { fingerprint: shown, stored });
    return shown;
  }

  private async save(address: ServerAddress, { hostKeys, secrets }: SignedIn, keep = false): Promise<void> {
    for (const hostKey of hostKeys) {
      await this.store.trust(hostKey, hostKey.fingerprint);
      this.agreed.delete(idOfEndpoint(hostKey));
    }
    const toStored = async ({ purpose, value }: Secret) => {
      const isKept = keep || value === (await this.keptSecret(address, purpose));
      return { purpose, sealed: isKept ? await this.keychain?.seal(value) : undefined };
    };
    await this.store.save({
      ...address,
      route: hostKeys.map(({ host, port }) => ({ host, port })),
      secrets: await Promise.all(secrets.map(toStored)),
      lastSeen: Date.now(),
    });
  }

  /** Throws for a password that was not kept. A locked key is still tried, since the agent may hold it by now. */
  private async secretsOf({ secrets = [] }: Server): Promise<Secret[]> {
    const opened: Secret[] = [];
    for (const { purpose, sealed } of secrets) {
      const value = await this.unseal(sealed);
      if (value !== undefined) opened.push({ purpose, value });
      else if (purpose.kind === 'password') throw new Failure(advise('password-needed', purpose));
    }
    return opened;
  }

  private keptSecret(address: ServerAddress, purpose: SecretPurpose): Promise<string | undefined> {
    const server = this.store.list().find((stored) => idOfServer(stored) === idOfServer(address));
    return this.unseal(server?.secrets?.find((secret) => isSamePurpose(secret.purpose, purpose))?.sealed);
  }

  private async unseal(sealed: string | undefined): Promise<string | undefined> {
    try {
      return sealed === undefined ? undefined : await this.keychain?.open(sealed);
    } catch {
      // The keychain is locked, or is another computer's.
      return undefined;
    }
  }
}
