// The manager of one server, for `feishu-patch --ssh`. It connects at the first call.
import { createEmitter } from '../common/emitter';
import { ignore } from '../engine/durable';
import { currentActor } from '../manager';
import { toProblem } from '../manager/advice';
import type { Manager, ManagerEvent } from '../manager/api';
import type { Scope } from '../manager/context';
import { createApiProxy, AgentConnection } from './connection';
import { promptedSignIn, type SignInOptions } from './prompted-sign-in';
import { soleShell } from './transport/ssh';
import { CommandBundle, startManager } from './transport/start';

export interface DirectOptions {
  root: string;
  scope: Scope;
  signIn: SignInOptions;
}

export function directManager(options: DirectOptions): Manager & { close(): void } {
  const { root, scope } = options;
  const server = promptedSignIn(options.signIn);
  const { emit: onEvent, subscribe } = createEmitter<ManagerEvent>();
  let connection: Promise<AgentConnection> | undefined;

  async function connect(): Promise<AgentConnection> {
    const shell = await soleShell(await server.connect());
    const messages = await startManager(shell, {
      name: server.name,
      commandBundle: new CommandBundle(root),
      scope,
      actor: currentActor('command'),
    });
    return new AgentConnection(shell, messages, { name: server.name, machineId: null, onEvent });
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
