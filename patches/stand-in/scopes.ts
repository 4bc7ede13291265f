// What an app may do, and how Feishu refuses the rest.
import { Refusal, type Endpoint, type Op, type Tenant } from './protocol';

const CARD_SCOPE = 'cardkit:card:write';

/** Any one of the scopes allows the calls. A call that is not listed needs none here. */
const NEEDS: [calls: RegExp, anyOf: string[]][] = [
  [/^(?:card|element)\./, [CARD_SCOPE]],
  [/^message\.(?:send|reply)$/, ['im:message', 'im:message:send_as_bot', 'im:message:send']],
  [/^message\.recall$/, ['im:message', 'im:message:send_as_bot', 'im:message:recall']],
  [/\.upload$/, ['im:resource', 'im:resource:upload']],
];

export class Scopes {
  /** Every scope that the app has asked for, and whether it is granted. */
  readonly #asked = new Map(
    [CARD_SCOPE, 'im:message', 'im:message:send_as_bot', 'im:resource'].map((name) => [name, true]),
  );

  constructor(private readonly tenant: Tenant) {}

  grant(...names: string[]): void {
    for (const name of names) this.#asked.set(name, true);
  }

  /** The scopes stay listed, as not granted. */
  withdraw(...names: string[]): void {
    for (const name of names) this.#asked.set(name, false);
  }

  /** As if the app had never asked for them: they are not listed. */
  unlist(...names: string[]): void {
    for (const name of names) this.#asked.delete(name);
  }

  require(op: Op, appId: string): void {
    const anyOf = NEEDS.find(([calls]) => calls.test(op))?.[1];
    if (!anyOf || anyOf.some((name) => this.#has(name))) return;
    const url = `https://open.feishu.cn/app/${appId}/auth?q=${anyOf.join(',')}&op_from=openapi`;
    const error = {
      permission_violations: anyOf.map((subject) => ({ type: 'action_scope_required', subject })),
      helps: [{ url, description: 'Apply for a scope' }],
    };
    const message = `Access denied. One of the following scopes is required: [${anyOf.join(', ')}]. ${url}`;
    throw new Refusal(99991672, message, { error });
  }

  endpoint(): Endpoint {
    const describe = (name: string) => ({
      scope_name: name,
      grant_status: this.#has(name) ? 1 : 2,
      scope_type: 'tenant',
    });
    return {
      op: 'scopes.list',
      route: 'GET /application/v6/scopes',
      serve: () => ({ data: { scopes: [...this.#asked.keys()].map(describe) } }),
    };
  }

  #has(name: string): boolean {
    return this.#asked.get(name) === true && (name !== CARD_SCOPE || this.tenant.switches.cardScope);
  }
}
