// Sees the requests that the plugin's own code makes on a turn's behalf: to count them, and to make a send safe to repeat.
import type { Journal } from './journal';
import type { Seam } from '../contract/seam';
import { fields, filled } from '../contract/values';

interface Scope {
  journal: Journal;
  attempt?: SendAttempt;
}

/** One try of the plugin's at a send. Feishu posts a message once, however often it is sent under one uuid. */
export class SendAttempt {
  hasCalledFeishu = false;
  private readonly contents: unknown[] = [];

  constructor(private readonly uuid: string) {}

  get messageCount(): number {
    return this.contents.length;
  }

  /** By its place in the try, since media has a new key, and so new content, after each upload. */
  uuidFor(content: unknown): string {
    if (!this.contents.includes(content)) this.contents.push(content);
    const place = this.contents.indexOf(content);
    return place === 0 ? this.uuid : `${this.uuid}-${place}`;
  }
}

const SEND = /\/im\/v1\/messages(?:\/[^/]+\/reply)?$/;

export const newUuid = (): string => globalThis.crypto.randomUUID();

const newStorage = () => new (process.getBuiltinModule('node:async_hooks').AsyncLocalStorage)<Scope>();
// Before Node 24 each storage slows every promise in the process, so there is only one.
let storage: ReturnType<typeof newStorage> | undefined;

export class StockCalls {
  private readonly scopes = (storage ??= newStorage());

  constructor(lark: Seam['Lark']) {
    const see = (request: object) => (this.see(request), request);
    lark?.defaultHttpInstance?.interceptors.request.use(see, undefined, { synchronous: true });
  }

  /** A scope inside another keeps its attempt. */
  within<T>(scope: Scope, call: () => T): T {
    return this.scopes.run({ ...this.scopes.getStore(), ...scope }, call);
  }

  private see(request: object): void {
    const scope = this.scopes.getStore();
    if (!scope) return;
    const url = filled(fields(request).url) ?? '';
    scope.journal.count(url);
    if (!scope.attempt) return;
    scope.attempt.hasCalledFeishu = true;
    const data = fields(fields(request).data);
    if (SEND.test(url)) Reflect.set(data, 'uuid', scope.attempt.uuidFor(data.content));
  }
}
