// A stand-in for Feishu's Open API, built from its documents. It has no transport: a request goes in, a response comes out.
import { CardKit, type Card } from './cardkit';
import { isFields, text } from './fields';
import { Messages, type Inbound, type Message } from './messages';
import {
  ConnectionLost,
  DEFAULT_SWITCHES,
  Refusal,
  type Call,
  type Clock,
  type Endpoint,
  type Fault,
  type Fields,
  type Request,
  type Response,
  type Switches,
  type Tenant,
} from './protocol';
import { RateLimiter } from './rate';
import { Scopes } from './scopes';
import { viewMessage, type Seen } from './view';

const TOKEN_LIFE_MS = 7_200_000;
const TOKEN_RENEWAL_MS = 1_800_000;
/** A rate limit, and the monthly quota. */
const TOO_MANY = [99991400, 99991403];

const isMetered = ({ op }: Call) => op !== 'token' && op !== 'user.get';

/** Looks the globals up on each use, so that a test's fake timers apply. */
const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
};

export const botIdOf = (appId: string): string => `ou_bot_${appId}`;

export interface StandInOptions {
  clock?: Clock;
  switches?: Partial<Switches>;
  latencyMs?: number;
}

export class FeishuStandIn implements Tenant {
  readonly clock: Clock;
  readonly switches: Switches;
  readonly people = new Set<string>();
  readonly images = new Set<string>();
  readonly calls: Call[] = [];
  /** What every app may do. A test may `grant` and `withdraw` at any time. */
  readonly scopes = new Scopes(this);
  /** How long each response takes. A call takes effect when it arrives. */
  latencyMs: number;
  /** Asked about each call as it arrives. */
  fault: (call: Call) => Fault | undefined = () => undefined;

  readonly #cardKit = new CardKit(this);
  readonly #messages = new Messages(this, this.#cardKit);
  readonly #tokens = new Map<string, { appId: string; expiresAt: number }>();
  readonly #perApp = [
    new RateLimiter(this, { calls: 50, perMs: 1000, code: 99991400 }),
    new RateLimiter(this, { calls: 1000, perMs: 60_000, code: 99991400 }),
  ];
  readonly #endpoints = [
    ...this.#identity(),
    this.scopes.endpoint(),
    ...this.#cardKit.endpoints(),
    ...this.#messages.endpoints(),
  ].map((endpoint) => ({
    ...endpoint,
    pattern: new RegExp(`^${endpoint.route.replaceAll('*', '([^/]+)')}$`),
  }));
  #serial = 0;

  constructor({ clock = systemClock, switches, latencyMs = 0 }: StandInOptions = {}) {
    this.clock = clock;
    this.switches = { ...DEFAULT_SWITCHES, ...switches };
    this.latencyMs = latencyMs;
  }

  /** Rejects only with ConnectionLost, and only where a fault says so. */
  async handle(request: Request): Promise<Response> {
    const { call, endpoint } = this.#read(request);
    this.calls.push(call);
    const fault = this.fault(call);
    const slow = fault?.kind === 'slow' ? fault : undefined;
    if (slow?.before) await this.clock.sleep(slow.ms);
    const response = fault?.kind === 'drop' ? undefined : this.#respond(call, request, endpoint, fault);
    const delay = this.latencyMs + (slow && !slow.before ? slow.ms : 0);
    if (delay > 0) await this.clock.sleep(delay);
    if (!response || fault?.kind === 'lose') throw new ConnectionLost();
    call.code = response.body.code;
    call.msg = response.body.msg;
    return response;
  }

  /** A person writes to the bot. Only such a message can be replied or reacted to. */
  receive(inbound: Inbound = {}): Message {
    return this.#messages.receive(inbound);
  }

  /** The apps' messages that have not been recalled, oldest first. */
  visible(chatId?: string): Seen[] {
    return this.messages
      .filter((m) => m.from.type === 'app' && m.recalledAt === undefined && (!chatId || m.chatId === chatId))
      .map(viewMessage);
  }

  /** People's and recalled ones too. */
  get messages(): Message[] {
    return [...this.#messages.all.values()];
  }

  /** Unsent ones too. */
  get cards(): Card[] {
    return [...this.#cardKit.cards.values()];
  }

  get files(): ReadonlyMap<string, Fields> {
    return this.#messages.files;
  }

  /** The token that the app would be given now. Not recorded as a call. */
  token(appId: string): string {
    const now = this.clock.now();
    for (const [token, grant] of this.#tokens) {
      if (grant.appId === appId && grant.expiresAt - now > TOKEN_RENEWAL_MS) return token;
    }
    const token = this.newId('t-made-up-');
    this.#tokens.set(token, { appId, expiresAt: now + TOKEN_LIFE_MS });
    return token;
  }

  revokeTokens(): void {
    this.#tokens.clear();
  }

  /** Ends the streaming window of every card that exists now, for tests on a real clock. */
  expireWindows(): void {
    this.#cardKit.expireWindows();
  }

  /** Drops every call, card and message, so that a long run can measure its own memory. */
  forget(): void {
    this.calls.length = 0;
    this.#cardKit.clear();
    this.#messages.clear();
  }

  newId(prefix: string): string {
    return prefix + String(++this.#serial).padStart(8, '0');
  }

  #identity(): Endpoint[] {
    const grant = ({ body }: Call) => {
      text(body, 'app_secret');
      const token = this.token(text(body, 'app_id'));
      const leftMs = (this.#tokens.get(token)?.expiresAt ?? 0) - this.clock.now();
      return { tenant_access_token: token, expire: Math.floor(leftMs / 1000) };
    };
    return [
      { op: 'token', route: 'POST /auth/v3/tenant_access_token/internal', serve: grant },
      {
        op: 'bot.info',
        route: 'GET /bot/v3/info',
        serve: ({ appId = '' }) => ({ bot: { open_id: botIdOf(appId), app_name: 'Assistant' } }),
      },
      {
        op: 'bot.ping',
        route: 'POST /bot/v1/openclaw_bot/ping',
        serve: ({ appId = '' }) => ({
          data: { pingBotInfo: { botID: botIdOf(appId), botName: 'Assistant' } },
        }),
      },
      {
        op: 'user.get',
        route: 'GET /contact/v3/users/*',
        serve: ({ ids }) => ({ data: { user: { open_id: ids[0], name: 'Colleague' } } }),
      },
    ];
  }

  #read({ method, url, headers, body }: Request): { call: Call; endpoint?: Endpoint } {
    const { pathname, searchParams } = new URL(url, 'https://stand-in.invalid');
    const line = `${method.toUpperCase()} ${pathname.split('/open-apis')[1] ?? ''}`;
    const endpoint = this.#endpoints.find(({ pattern }) => pattern.test(line));
    const grant = this.#tokens.get(headers?.authorization?.replace(/^Bearer /, '') ?? '');
    const at = this.clock.now();
    const call: Call = {
      at,
      op: endpoint?.op ?? 'unknown',
      appId: grant && grant.expiresAt > at ? grant.appId : undefined,
      ids: endpoint?.pattern.exec(line)?.slice(1) ?? [line],
      query: Object.fromEntries(searchParams),
      body: parseBody(body),
      applied: false,
    };
    return { call, endpoint };
  }

  #respond(call: Call, request: Request, endpoint?: Endpoint, fault?: Fault): Response {
    if (fault?.kind !== 'refuse') return this.#serve(call, request, endpoint);
    if (fault.landed) this.#serve(call, request, endpoint);
    else if (fault.spent) this.#cardKit.spend(call);
    return this.#refuse(new Refusal(fault.code, fault.msg ?? 'refused by an injected fault', fault));
  }

  #serve(call: Call, request: Request, endpoint?: Endpoint): Response {
    try {
      if (!endpoint) throw new Refusal(404, 'the stand-in has no such endpoint', { status: 404 });
      if (call.op !== 'token') this.#admit(call, request);
      const fields = endpoint.serve(call);
      if (isMetered(call)) this.switches.quota -= 1;
      call.applied = true;
      return { status: 200, headers: {}, body: { code: 0, msg: 'success', ...fields } };
    } catch (error) {
      if (error instanceof Refusal) return this.#refuse(error);
      throw error;
    }
  }

  #admit(call: Call, { headers }: Request): void {
    const { appId, op } = call;
    if (!headers?.authorization?.startsWith('Bearer ')) throw new Refusal(99991661, 'missing access token');
    if (!appId) throw new Refusal(99991663, 'invalid access token for authorization');
    if (isMetered(call) && this.switches.quota <= 0)
      throw new Refusal(99991403, "this month's API call quota has been exceeded");
    this.scopes.require(op, appId);
    for (const limiter of this.#perApp) limiter.take(`${appId} ${op}`);
  }

  #refuse({ code, message, http }: Refusal): Response {
    const status = http.status ?? (TOO_MANY.includes(code) ? 429 : this.switches.errorStatus);
    const body = { code, msg: message, ...(http.error && { error: http.error }) };
    return { status, headers: http.headers ?? {}, body };
  }
}

/** A body that is not a JSON object has none of the fields that its endpoint will ask for. */
function parseBody(body: unknown): Fields {
  try {
    const parsed: unknown = JSON.parse(typeof body === 'string' ? body : JSON.stringify(body));
    return isFields(parsed) ? parsed : {};
  } catch {
    return {};
  }
}
