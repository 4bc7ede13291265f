// The manager of one server, for `feishu-patch --ssh`. It connects at the first call.
import { createEmitter } from '../common/emitter';
import { ignore } from '../engine/durable';
import { appDataDir, currentActor } from '../manager';
import { Failure, toProblem } from '../manager/advice';
import type { Manager, ManagerEvent } from '../manager/api';
import type { Scope } from '../manager/context';
import { currentPlatform } from '../openclaw/platform';
import { createApiProxy, AgentConnection } from './connection';
import { ServerStore } from './store';
import type { Shell } from './transport/shell';
import type { Login } from './transport/sign-in';
import { NewHostKey, sshShell } from './transport/ssh';
import { configuredHosts } from './transport/ssh-config';
import { CommandBundle, startManager } from './transport/start';

export interface DirectOptions {
  root: string;
  scope: Scope;
  /** `host` may be a name from ~/.ssh/config. A `hostKey` overrides the one that we remember. */
  login: Pick<Login, 'host'> & Partial<Login>;
  /** Null if there is no terminal to ask at. */
  prompts: {
    trust(problem: NewHostKey['problem']): Promise<boolean>;
    password(name: string): Promise<string>;
  } | null;
}

async function signIn({ login: given, prompts }: DirectOptions): Promise<Shell> {
  const platform = currentPlatform();
  const store = new ServerStore(appDataDir(platform));
  const named = (await configuredHosts(platform)).find(({ alias }) => alias === given.host);
  const login: Login = {
    host: named?.host ?? given.host,
    port: given.port ?? named?.port ?? 22,
    user: given.user || named?.user || platform.env.USER || platform.env.USERNAME || 'root',
    keyFile: given.keyFile ?? named?.keyFile,
  };
  login.hostKey = given.hostKey ?? store.hostKeyOf(login);
  for (;;) {
    try {
      const shell = await sshShell(login, platform);
      await store.trust(login, login.hostKey ?? '').catch((error: unknown) => {
        shell.close();
        throw error;
      });
      return shell;
    } catch (error) {
      if (!prompts || !(error instanceof Failure)) throw error;
      const { code } = error.problem;
      if (error instanceof NewHostKey && (await prompts.trust(error.problem))) login.hostKey = error.hostKey;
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

export function directManager(options: DirectOptions): Manager & { close(): void } {
  const { root, scope, login } = options;
  const { emit: onEvent, subscribe } = createEmitter<ManagerEvent>();
  let connection: Promise<AgentConnection> | undefined;

  async function connect(): Promise<AgentConnection> {
    const shell = await signIn(options);
    const messages = await startManager(shell, {
      name: login.host,
      commandBundle: new CommandBundle(root),
      scope,
      actor: currentActor('command'),
    });
    return new AgentConnection(shell, messages, { name: login.host, machineId: null, onEvent });
  }

  return {
    ...createApiProxy((method, request) =>
      (connection ??= connect()).then(
        (open) => open.call(method, request),
        (error: unknown) => ({ ok: false, problem: toProblem(error) }),
      ),
    ),
    subscribe,
    watch: () => () => {},
    // A write finishes on the server even if this process exits.
    idle: () => Promise.resolve(),
    close() {
      void connection?.then((open) => open.close(), ignore);
    },
  };
}
