// Signing in for `feishu-patch --ssh`, which asks at the terminal for what it lacks.
import { appDataDir } from '../manager';
import type { Problem, SecretQuestion, ServerAddress } from '../manager/api';
import { currentPlatform } from '../openclaw/platform';
import { idOfEndpoint, ServerStore } from './store';
import { SecretNeeded, UntrustedHostKey } from './transport/questions';
import { connectSsh, type HostKey, type Login, type SshConnection } from './transport/ssh';

/** For each password or passphrase, as in `ssh`. */
const MAX_TRIES = 3;

export interface SignInOptions {
  address: ServerAddress;
  /** Fingerprints of the server and of its jump hosts. They override those that we remember. */
  hostKeys: string[];
  /** Null if there is no terminal to ask at. */
  prompts: {
    trust(problem: Problem): Promise<boolean>;
    secret(question: SecretQuestion): Promise<string>;
  } | null;
}

export interface PromptedSignIn {
  name: string;
  /** Each call makes a new connection. The answers are kept, so only the first one asks. */
  connect(): Promise<SshConnection>;
}

export function promptedSignIn({ address, hostKeys: named, prompts }: SignInOptions): PromptedSignIn {
  const platform = currentPlatform();
  const store = new ServerStore(appDataDir(platform));
  /** The keys that were named or agreed to, by the host that has shown them. */
  const agreed = new Map<string, HostKey>();
  let hasSignedIn = false;

  const login: Login = {
    address,
    secrets: [],
    expectedKey({ knownAs, isJumpHost }, shown) {
      const id = idOfEndpoint(knownAs);
      if (named.includes(shown)) agreed.set(id, { ...knownAs, fingerprint: shown });
      // A named key that no jump host has shown is the one that the server must show.
      const isUnseen = (key: string) => ![...agreed.values()].some(({ fingerprint }) => fingerprint === key);
      const required = isJumpHost ? undefined : named.find(isUnseen);
      return agreed.get(id)?.fingerprint ?? required ?? store.hostKeyOf(knownAs);
    },
  };

  /** False if the error stands. */
  async function ask(error: unknown): Promise<boolean> {
    if (!prompts || hasSignedIn) return false;
    if (error instanceof UntrustedHostKey) {
      const { hostKey, replacesHostKey } = error.question;
      if (replacesHostKey !== undefined || !(await prompts.trust(error.problem))) return false;
      await store.trust(error.hop.knownAs, hostKey);
      return true;
    }
    if (!(error instanceof SecretNeeded)) return false;
    const { purpose } = error.question;
    if (login.secrets.filter((secret) => secret.purpose.name === purpose.name).length >= MAX_TRIES)
      return false;
    const value = await prompts.secret(error.question);
    login.secrets.push({ purpose, value });
    return value !== '' || purpose.kind === 'passphrase';
  }

  /** A named key is remembered even if the sign-in fails, so that it need not be named again. */
  async function attempt(): Promise<SshConnection> {
    const connecting = connectSsh(login, platform);
    const connection = await connecting.catch(() => undefined);
    try {
      for (const hostKey of agreed.values()) await store.trust(hostKey, hostKey.fingerprint);
    } catch (error) {
      connection?.close();
      throw error;
    }
    return connecting;
  }

  async function connect(): Promise<SshConnection> {
    for (;;) {
      try {
        const connection = await attempt();
        hasSignedIn = true;
        return connection;
      } catch (error) {
        if (!(await ask(error))) throw error;
      }
    }
  }

  return { name: address.host, connect };
}
