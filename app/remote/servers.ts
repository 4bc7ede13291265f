// The servers that the user has added: the list, adding and forgetting.
import { ignore } from '../engine/durable';
import { advise, Failure } from '../manager/advice';
import type { ServerAddress, ServerChoices, ServerRequest } from '../manager/api';
import type { Platform } from '../openclaw/platform';
import type { MachineDeps } from './machine';
import { Server } from './server';
import { questionOf, ServerSignIns, type ServerSignIn } from './server-sign-in';
import { idOfServer, type Keychain, type ServerStore } from './store';

export class Servers {
  private known?: Map<string, Server>;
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

  get all(): Map<string, Server> {
    this.known ??= new Map(this.signIns.stored().map((signIn) => [signIn.id, this.serverFor(signIn)]));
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
    const server = this.serverFor(signIn, attempt.signal);
    this.attempts.set(id, attempt);
    try {
      const connected = server.connect().then(() => server.site.connectAll());
      await connected.finally(() => {
        if (this.attempts.get(id) === attempt) this.attempts.delete(id);
      });
      attempt.signal.throwIfAborted();
      await signIn.save();
    } catch (error) {
      server.close();
      if (attempt.signal.aborted) throw new Failure(advise('cancelled'));
      const question = questionOf(error);
      if (question) return question;
      throw error;
    }
    this.all.get(id)?.close();
    this.all.set(id, server);
    this.deps.emit({ type: 'changed', bots: [`${id}:`] });
    return { machineId: id };
  }

  /** Does nothing once the server's manager has answered. */
  cancelAdd(address: ServerAddress): void {
    this.attempts.get(idOfServer(address))?.abort();
  }

  async forget(id: string): Promise<void> {
    const server = this.all.get(id);
    if (!server?.own.spec.address) return;
    await this.signIns.forget(server.own.spec.address);
    server.close();
    this.all.delete(id);
    this.deps.emit({ type: 'changed', bots: [`${id}:`] });
  }

  deleteStoreIfEmpty(): Promise<void> {
    return this.all.size === 0 ? this.store.erase().catch(ignore) : Promise.resolve();
  }

  private serverFor(signIn: ServerSignIn, signal?: AbortSignal): Server {
    const { id, name, address, lastSeen } = signIn;
    const connect = () => signIn.connect(signal);
    return new Server({ id, name, address, lastSeen, connect, scope: {}, scopeIn: () => ({}) }, this.deps);
  }
}
