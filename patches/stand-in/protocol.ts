// What goes into the stand-in and what comes out. Nothing in this folder needs Node or a browser.

export interface Request {
  method: string;
  /** A whole URL or a path. Only the part from `/open-apis` on counts. */
  url: string;
  /** With lower-case names. */
  headers?: Record<string, string | undefined>;
  /** JSON text, or the value that it would parse to. An upload gives its form's text fields. */
  body?: unknown;
}

export interface Response {
  status: number;
  headers: Record<string, string>;
  body: { code: number; msg: string; data?: Fields; [field: string]: unknown };
}

export type Fields = Record<string, unknown>;

export interface Clock {
  now(): number;
  sleep(ms: number): Promise<void>;
}

export type Op =
  | 'token'
  | `bot.${'info' | 'ping'}`
  | `${'user' | 'chat'}.get`
  | 'scopes.list'
  | `message.${'send' | 'reply' | 'get' | 'list' | 'edit' | 'patch' | 'recall'}`
  | `reaction.${'add' | 'delete'}`
  | `${'image' | 'file'}.upload`
  | `card.${'create' | 'settings' | 'update' | 'batch'}`
  | `element.${'add' | 'replace' | 'patch' | 'delete' | 'content'}`
  | 'unknown';

export interface Call {
  at: number;
  op: Op;
  /** Whose token came with it, if any. */
  appId?: string;
  /** The ids in the path, in order: card and element, or message and reaction. */
  ids: string[];
  query: Record<string, string>;
  body: Fields;
  /** Whether it took effect, whatever the caller was told. */
  applied: boolean;
  /** What the caller was told. Unset while in flight, and for good if the connection was lost. */
  code?: number;
  msg?: string;
}

export interface Endpoint {
  op: Op;
  /** The method, a space, and the path below `/open-apis` with `*` for each id. */
  route: string;
  /** Returns the fields to send beside `code` and `msg`, or throws a Refusal. */
  serve: (call: Call) => Fields;
}

export type Fault =
  | {
      kind: 'refuse';
      code: number;
      msg?: string;
      status?: number;
      headers?: Record<string, string>;
      /** The call takes effect all the same. */
      landed?: boolean;
      /** A card write does not land, yet uses up its uuid and sequence. */
      spent?: boolean;
    }
  /** Applied, but the response never arrives. */
  | { kind: 'lose' }
  /** The request never arrives. */
  | { kind: 'drop' }
  /** The response is late; with `before`, the request is, so that a later one can overtake it. */
  | { kind: 'slow'; ms: number; before?: boolean };

/** Where Feishu's documents are silent or disagree with reports from the field. May change at any time. */
export interface Switches {
  errorStatus: 200 | 400;
  /** Whether streaming can be switched on again once it is off. */
  reopen: boolean;
  /** The first write after the window's end gets a timeout code even if it is not a text stream. */
  timeoutHitsAnyWrite: boolean;
  /** Switching streaming on while it is on starts a new window. */
  renewWhileOpen: boolean;
  /** A write that breaks a rule still uses up its uuid and sequence. */
  rejectedWriteIsSpent: boolean;
  /** Per element. A card may hold 5 where this is 4, and 3 where it is 3. */
  tableLimit: 3 | 4 | null;
  /** If false, the actions ahead of a bad one stay applied. */
  atomicBatch: boolean;
  /** If false, a batch's settings are accepted and do nothing: only a call of its own closes a card. */
  batchCloses: boolean;
  /** If false, streamed text is accepted and not shown. */
  showsStreamed: boolean;
  /** How many sends of a new card are refused as `cardid is invalid`. Counts down. */
  unreadySends: number;
  /** If false, a send that repeats a card and its uuid is refused, where it should give the first one's result. */
  repeatsCardSend: boolean;
  /** Text that the tenant's data-leak check refuses, in a card or a message. */
  audit: RegExp | null;
  recall: boolean;
  /** Metered calls left this month. Tokens, contacts and calls that are refused cost none. */
  quota: number;
  /** Whether the apps have the scope `cardkit:card:write`, if it is among their `scopes` at all. */
  cardScope: boolean;
  mentionAll: boolean;
  rateLimits: boolean;
}

export const DEFAULT_SWITCHES: Readonly<Switches> = {
  errorStatus: 400,
  reopen: true,
  timeoutHitsAnyWrite: false,
  renewWhileOpen: false,
  rejectedWriteIsSpent: false,
  tableLimit: 4,
  atomicBatch: true,
  batchCloses: true,
  showsStreamed: true,
  unreadySends: 0,
  repeatsCardSend: true,
  audit: null,
  recall: true,
  quota: Infinity,
  cardScope: true,
  mentionAll: false,
  rateLimits: true,
};

/** What the endpoints share. */
export interface Tenant {
  readonly clock: Clock;
  readonly switches: Switches;
  /** The open ids that a card may mention. */
  readonly people: Set<string>;
  /** The keys that a card may show. */
  readonly images: Set<string>;
  newId(prefix: string): string;
}

/** Feishu's answer to a call that it will not carry out. */
export class Refusal extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly http: { status?: number; headers?: Record<string, string>; error?: Fields } = {},
  ) {
    super(message);
  }
}

export class ConnectionLost extends Error {
  readonly code = 'ECONNRESET';
  constructor() {
    super('socket hang up');
  }
}
