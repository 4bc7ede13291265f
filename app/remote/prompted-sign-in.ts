// Signing in for `feishu-patch --ssh`, which asks at the terminal for what it lacks.
import { appDataDir } from '../manager';
import { Failure } from '../manager/advice';
import { currentPlatform } from '../openclaw/platform';
import { ServerStore } from './store';
import type { Login } from './transport/sign-in';
import { connectSsh, NewHostKey, type SshConnection } from './transport/ssh';
import { configuredHosts } from './transport/ssh-config';

export interface SignInOptions {
  /** `host` may be a name from ~/.ssh/config. A `hostKey` overrides the one that we remember. */
  login: Pick<Login, 'host'> & Partial<Login>;
  /** Null if there is no terminal to ask at. */
  prompts: {
    trust(problem: NewHostKey['problem']): Promise<boolean>;
    password(name: string): Promise<string>;
  } | null;
}

export interface PromptedSignIn {
  name: string;
  /** Each call makes a new connection. The answers are kept, so only the first one asks. */
  connect(signal?: AbortSignal): Promise<SshConnection>;
}

export function promptedSignIn({ login: given, prompts }: SignInOptions): PromptedSignIn {
  const platform = currentPlatform();
  const store = new ServerStore(appDataDir(platform));
  let known: Login | undefined;

  async function firstLogin(): Promise<Login> {
    const named = (await configuredHosts(platform)).find(({ alias }) => alias === given.host);
    const login: Login = {
      host: named?.host ?? given.host,
      port: given.port ?? named?.port ?? 22,
      user: given.user || named?.user || platform.env.USER || platform.env.USERNAME || 'root',
      keyFile: given.keyFile ?? named?.keyFile,
    };
    return { ...login, hostKey: given.hostKey ?? store.hostKeyOf(login) };
  }

  async function connect(signal?: AbortSignal): Promise<SshConnection> {
    const login = (known ??= await firstLogin());
    for (;;) {
      try {
        const connection = await connectSsh(login, platform, signal);
        await store.trust(login, login.hostKey ?? '').catch((error: unknown) => {
          connection.close();
          throw error;
        });
        return connection;
      } catch (error) {
        if (!prompts || !(error instanceof Failure)) throw error;
        const { code } = error.problem;
        if (error instanceof NewHostKey && (await prompts.trust(error.problem)))
          login.hostKey = error.hostKey;
        else if (login.password !== undefined) throw error;
        else if (code === 'password-needed') login.password = await prompts.password(login.keyFile ?? '');
        else if (code !== 'sign-in-refused') throw error;
        else {
          login.keyFile = undefined;
          login.password = await prompts.password(`${login.user}@${login.host}`);
        }
      }
    }
  }

  return { name: given.host, connect };
}
