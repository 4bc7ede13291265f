// The servers that the user has added: signing in, the list, and forgetting.
import { ignore } from '../engine/durable';
import { advise, Failure } from '../manager/advice';
import type { Problem, Removal, ServerAddress, ServerChoices, ServerRequest } from '../manager/api';
import { removalOf, untouched } from '../manager/operations/remove';
import type { Platform } from '../openclaw/platform';
import { RemoteMachine, type MachineDeps } from './machine';
import { idOfServer, type Keychain, type Server, type ServerStore } from './store';
import { nameOfServer, NewHostKey, sshShell } from './transport/ssh';
import { configuredHosts } from './transport/ssh-config';

export class Servers {
  private known?: Map<string, RemoteMachine>;
  /** The sign-ins that are under way, by the server's id. */
  private readonly signIns = new Map<string, AbortController>();

  constructor(
    private readonly store: ServerStore,
    private readonly platform: Platform,
    private readonly deps: MachineDeps,
    private readonly keychain?: Keychain,
  ) {}

  get machines(): Map<string, RemoteMachine> {
    this.known ??= new Map(this.store.list().map((server) => [idOfServer(server), this.machineFor(server)]));
    return this.known;
  }

  async choices(): Promise<ServerChoices> {
    return {
      hosts: await configuredHosts(this.platform),
      canKeepPassword: this.keychain?.isAvailable() ?? false,
    };
  }

  /** Nothing is stored, and a server on the list stays as it is, unless its manager answers. */
  async add({ password, keepPassword, hostKey: acceptedHostKey, ...address }: ServerRequest) {
    const storesPassword = Boolean(keepPassword && password);
    if (storesPassword && !this.keychain?.isAvailable()) throw new Failure(advise('no-keychain'));
    const server: Server = {
      ...address,
      needsPassword: password !== undefined,
      sealedPassword: storesPassword ? this.keychain?.seal(password ?? '') : undefined,
      lastSeen: Date.now(),
    };
    // Consent is for a host that is new. It does not replace a key that we remember.
    const hostKey = this.store.hostKeyOf(address) ?? acceptedHostKey;
    const id = idOfServer(address);
    const signIn = new AbortController();
    const machine = this.machineFor(server, { password, hostKey, signal: signIn.signal });
    this.signIns.set(id, signIn);
    try {
      await machine.connect().finally(() => {
        if (this.signIns.get(id) === signIn) this.signIns.delete(id);
      });
      signIn.signal.throwIfAborted();
      await this.store.trust(address, hostKey ?? '');
      await this.store.save(server);
    } catch (error) {
      machine.close();
      if (signIn.signal.aborted) throw new Failure(advise('cancelled'));
      if (error instanceof NewHostKey) return { hostKey: error.hostKey };
      throw error;
    }
    this.machines.get(id)?.close();
    this.machines.set(id, machine);
    this.deps.emit({ type: 'changed', bots: [`${id}:`] });
    return { machineId: id };
  }

  /** Does nothing once the server's manager has answered. */
  cancelAdd(address: ServerAddress): void {
    this.signIns.get(idOfServer(address))?.abort();
  }

  async forget(id: string): Promise<void> {
    const machine = this.machines.get(id);
    if (!machine?.spec.address) return;
    await this.store.forget(machine.spec.address);
    machine.close();
    this.machines.delete(id);
    this.deps.emit({ type: 'changed', bots: [`${id}:`] });
  }

  deleteStoreIfEmpty(): Promise<void> {
    return this.machines.size === 0 ? this.store.erase().catch(ignore) : Promise.resolve();
  }

  private machineFor(
    server: Server,
    given: { password?: string; hostKey?: string; signal?: AbortSignal } = {},
  ): RemoteMachine {
    const { host, port, user, keyFile, lastSeen = null } = server;
    const address = { host, port, user, keyFile };
    const open = async () => {
      const password = given.password ?? this.unseal(server);
      if (server.needsPassword && password === undefined)
        throw new Failure(advise('password-needed', { name: host }));
      const hostKey = given.hostKey ?? this.store.hostKeyOf(address);
      return sshShell({ ...address, password, hostKey }, this.platform, given.signal);
    };
    const name = nameOfServer(address);
    return new RemoteMachine(
      { id: idOfServer(address), kind: 'ssh', name, address, lastSeen, open },
      this.deps,
    );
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

/**
 * Rolls back every bot of a machine and deletes all that we put there. It is incomplete if the machine cannot be
 * reached, or a bot there still runs the patch: once the machine is forgotten, nothing here can restart it.
 */
export async function removeFromMachine(machine: RemoteMachine, restart?: boolean): Promise<Removal> {
  await machine.connect().catch(ignore);
  const result = await machine.call('remove', { restart });
  if (!result.ok) return notRemoved(machine, result.problem);
  const bots = result.value.bots.map((bot) => ({
    ...bot,
    name: `${bot.name} (${machine.spec.name})`,
    problem:
      bot.problem ??
      (bot.restartNeeded ? { ...advise('restart-before-forgetting'), changed: true } : undefined),
  }));
  return removalOf(bots, result.value.changed);
}

export function notRemoved({ spec: { id, name } }: RemoteMachine, problem: Problem): Removal {
  return removalOf([{ ...untouched({ botId: `${id}:`, name, stateDir: null }), problem }]);
}
