// Sees the requests that the plugin's own code makes on a turn's behalf: to count them, and to make a send safe to repeat.
import type { Journal } from './journal';
import type { Seam } from '../contract/seam';
import { fields, filled } from '../contract/values';

interface Scope {
  journal: Journal;
  /** Message content to its uuid. Feishu posts a message once, however often it is sent under one uuid. */
  uuids?: Map<unknown, string>;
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

  within<T>(scope: Scope, call: () => T): T {
    return this.scopes.run(scope, call);
  }

  private see(request: object): void {
    const scope = this.scopes.getStore();
    if (!scope) return;
    const url = filled(fields(request).url) ?? '';
    scope.journal.count(url);
    const data = fields(fields(request).data);
    if (!scope.uuids || !SEND.test(url) || data.uuid !== undefined) return;
    const uuid = scope.uuids.get(data.content) ?? newUuid();
    scope.uuids.set(data.content, uuid);
    Reflect.set(data, 'uuid', uuid);
  }
}
