// What the app tells the process that talks to the real Feishu, and hears back. Nothing here can hold a secret.
import type { CardSettings } from '../../../patches/card/contract/settings';
import type { Trouble } from '../../../patches/card/feishu/refusals';

/** Calls for one account that Feishu's monthly quota counts, unless one has to be repeated. */
export const MAX_CALLS = { test: 7, sample: 12 };

export type TestAction =
  | { kind: 'test' }
  | { kind: 'people' }
  | { kind: 'sample'; to: string; settings: CardSettings }
  | { kind: 'notice'; to: string; text: string };

export interface TestProcessInput {
  action: TestAction;
  accounts: string[];
  /** Whether this OpenClaw uses a configured proxy without being told `enabled: true`. */
  proxyByDefault: boolean;
}

/** Someone who has written to the bot, or is allowed to. An open id means something only to its own account. */
export interface Person {
  account: string;
  openId: string;
  name: string | null;
}

/** What the app needs a scope for. */
export const NEEDS = ['card', 'send', 'recall', 'upload'] as const;
export type Need = (typeof NEEDS)[number];

/** `secret`: the account's id or secret could not be read, so Feishu was not asked. */
export const REFUSED_AT = ['secret', 'credentials', 'scopes', 'create', 'send', 'write'] as const;

/** What the process does, in order. It begins by loading OpenClaw. */
export const STAGES = ['openclaw', 'config', 'plugin', 'action'] as const;
export type Stage = (typeof STAGES)[number];

export interface Refusal {
  at: (typeof REFUSED_AT)[number];
  trouble: Trouble;
  /** Feishu's code, else the HTTP status, else 0 for no response. */
  code: number;
}

export interface AccountResult {
  account: string;
  /** Null unless it looks like an app's id: a secret that was put in its place must not be shown. */
  appId: string | null;
  isLark: boolean;
  /** Feishu posts its events to a URL, in place of the long connection. */
  isWebhook: boolean;
  /** Null if Feishu's list of scopes was not read. */
  lacking: Need[] | null;
  refusal?: Refusal;
}

export type TestProcessEvent =
  /** What the process is about to do, reported in place of an error's message, which may quote the config. */
  | { type: 'stage'; stage: Stage }
  /** A call that Feishu's monthly quota counts is about to leave. */
  | { type: 'call'; account: string }
  | { type: 'person'; person: Person }
  | { type: 'account'; result: AccountResult };
