// The servers that the user has added: signing in, the list, and forgetting.
import { ignore } from '../engine/durable';
import { advise, Failure } from '../manager/advice';
import type { Problem, Removal, ServerAddress, ServerChoices, ServerRequest } from '../manager/api';
import { removalOf, untouched } from '../manager/operations/remove';
import type { Platform } from '../openclaw/platform';
import { RemoteMachine, type MachineDeps } from './machine';
import { questionOf, ServerSignIns, type ServerSignIn } from './server-sign-in';
import { idOfServer, type Keychain, type ServerStore } from './store';
import { soleShell } from './transport/ssh';

export class Servers {
  private known?: Map<string, RemoteMachine>;
  /** The sign-ins that are under way, by the server's id. */
  private readonly attempts = new Map<string, AbortController>();
  private readonly signIns: ServerSignIns;

  constructor(
    private readonly store: ServerStore,
    platform: Platform,
    private readonly deps: MachineDeps,
    keychain?: Keychain,
  ) {
    this.signIns = new ServerSignIns(store, platform, keychain);
  }

  get machines(): Map<string, RemoteMachine> {
    this.known ??= new Map(this.signIns.stored().map((signIn) => [signIn.id, this.machineFor(signIn)]));
    return this.known;
  }

  choices(): Promise<ServerChoices> {
    return this.signIns.choices();
  }

  /** Nothing is stored, and a server on the list stays as it is, unless its manager answers. */
  async add(request: ServerRequest) {
    const signIn = this.signIns.requested(request);
    const { id } = signIn;
    const attempt = new AbortController();
    const machine = this.machineFor(signIn, attempt.signal);
    this.attempts.set(id, attempt);
    try {
      await machine.connect().finally(() => {
        if (this.attempts.get(id) === attempt) this.attempts.delete(id);
      });
      attempt.signal.throwIfAborted();
      await signIn.save();
    } catch (error) {
      machine.close();
      if (attempt.signal.aborted) throw new Failure(advise('cancelled'));
      const question = questionOf(error);
      if (question) return question;
      throw error;
    }
    this.machines.get(id)?.close();
    this.machines.set(id, machine);
    this.deps.emit({ type: 'changed', bots: [`${id}:`] });
    return { machineId: id };
  }

  /** Does nothing once the server's manager has answered. */
  cancelAdd(address: ServerAddress): void {
    this.attempts.get(idOfServer(address))?.abort();
  }

  async forget(id: string): Promise<void> {
    const machine = this.machines.get(id);
    if (!machine?.spec.address) return;
    await this.signIns.forget(machine.spec.address);
    machine.close();
    this.machines.delete(id);
    this.deps.emit({ type: 'changed', bots: [`${id}:`] });
  }

  deleteStoreIfEmpty(): Promise<void> {
    return this.machines.size === 0 ? this.store.erase().catch(ignore) : Promise.resolve();
  }

  private machineFor(signIn: ServerSignIn, signal?: AbortSignal): RemoteMachine {
    const { id, name, address, lastSeen } = signIn;
    const open = () => signIn.connect(signal).then(soleShell);
    return new RemoteMachine({ id, kind: 'ssh', name, address, lastSeen, open }, this.deps);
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
