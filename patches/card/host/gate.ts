// Whether a turn gets our card, or is left to the plugin.
import { REWRITING_HOOKS, type GateReason } from '../contract/gate-reasons';
import type { ReplyParams, Sdk, SessionEntry, StockReply } from '../contract/host-types';
import { canReadSessions, readSession, type Eventually } from './session-entry';

const OWN_HARNESSES = [undefined, 'openclaw', 'pi'];

export interface GateFacts {
  params: ReplyParams;
  stock: StockReply;
  sdk: Sdk;
  isDismissed: boolean;
  /** Whether the plugin itself stops streaming for hooks that rewrite messages. */
  checksHooks: boolean;
  renderMode?: string;
}

export interface Admission {
  /** The chat may prove to be muted, so no card opens before the first callback. */
  mayBeMuted: boolean;
  /** The card opens with the run, and does not wait until there is something to show. */
  opensAtOnce: boolean;
}

export type Verdict = { reason: GateReason } | ({ reason?: undefined } & Admission);

const UNCHECKED: Verdict = { reason: 'cannot-check' };

export const isGroupChat = ({ skipReplyToInMessages, sessionKey = '' }: ReplyParams): boolean =>
  !skipReplyToInMessages && !/^agent:[^:]+:(?:[^:]+:){0,2}direct:/.test(sessionKey);

function visibleReplies(params: ReplyParams): string | undefined {
  const { messages } = params.cfg;
  return (isGroupChat(params) ? messages?.groupChat?.visibleReplies : undefined) ?? messages?.visibleReplies;
}

function reasonBeforeSession({
  params,
  stock,
  sdk,
  isDismissed,
  checksHooks,
}: GateFacts): GateReason | undefined {
  if (isDismissed) return 'dismissed';
  if (!stock.isInterceptable) return 'unknown-delivery';
  // The plugin leaves this out wherever it would not stream.
  const streams = Boolean(stock.replyOptions.onPartialReply);
  const runner = streams && checksHooks ? undefined : sdk.getGlobalHookRunner?.();
  if (REWRITING_HOOKS.some((name) => runner?.hasHooks(name))) return 'rewriting-hook';
  if (!streams) return 'not-streaming';
  if (visibleReplies(params) === 'message_tool') return 'message-tool';
  if (!checksHooks && !sdk.getGlobalHookRunner) return 'cannot-check';
  return params.sessionKey && !canReadSessions(sdk) ? 'cannot-check' : undefined;
}

function bySession(
  { params, sdk, renderMode }: Pick<GateFacts, 'params' | 'sdk' | 'renderMode'>,
  entry: SessionEntry | undefined,
): Verdict {
  const { cfg, sessionKey = '' } = params;
  const isGroup = isGroupChat(params);
  const chatType = entry?.chatType ?? (isGroup ? 'group' : 'direct');
  const policy =
    sdk.resolveSendPolicy?.({ cfg, entry, sessionKey, channel: 'feishu', chatType }) ?? entry?.sendPolicy;
  if (policy === 'deny') return { reason: 'muted' };
  if (policy === undefined && cfg.session?.sendPolicy) return UNCHECKED;
  // Another harness may reply through the message tool by default. The first callback shows that it does not.
  const mayBeMuted = visibleReplies(params) === undefined && !OWN_HARNESSES.includes(entry?.agentHarnessId);
  return { mayBeMuted, opensAtOnce: (!isGroup || renderMode === 'card') && !mayBeMuted };
}

/** A check that cannot be made counts against the card: it must never show what OpenClaw would withhold. */
export function admit(facts: GateFacts): Eventually<Verdict> {
  const reason = reasonBeforeSession(facts);
  if (reason) return { reason };
  try {
    const entry = readSession(facts.params, facts.sdk);
    if (!(entry instanceof Promise)) return bySession(facts, entry);
    return entry.then((found) => bySession(facts, found)).catch(() => UNCHECKED);
  } catch {
    return UNCHECKED;
  }
}

/** Whether OpenClaw would withhold a reply to the chat now. Rejects if that cannot be told. */
export async function isMuted(params: ReplyParams, sdk: Sdk): Promise<boolean> {
  if (visibleReplies(params) === 'message_tool') return true;
  const { reason } = bySession({ params, sdk }, await readSession(params, sdk));
  if (reason === 'cannot-check') throw new Error('The send policy cannot be read');
  return reason === 'muted';
}
