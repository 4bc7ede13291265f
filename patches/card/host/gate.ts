// Whether a turn gets our card, or is left to the plugin.
import type { ReplyParams, Sdk, SessionEntry, StockReply } from '../contract/host-types';

const REWRITING_HOOKS = ['message_sending', 'reply_payload_sending'];
const OWN_HARNESSES = [undefined, 'openclaw', 'pi'];

export interface Admission {
  isGroup: boolean;
  opensAtOnce: boolean;
}

function sessionEntry({ cfg, agentId, sessionKey }: ReplyParams, sdk: Sdk): SessionEntry | undefined {
  if (!sessionKey) return undefined;
  return sdk.getSessionEntry?.({
    sessionKey,
    storePath: sdk.resolveStorePath?.(cfg.session?.store, { agentId }),
  });
}

/** A check that cannot be made counts against the card: it must never show what OpenClaw would withhold. */
export function admit(
  params: ReplyParams,
  stock: StockReply,
  { sdk, checksHooks, renderMode }: { sdk: Sdk; checksHooks: boolean; renderMode?: string },
): Admission | undefined {
  // The plugin leaves this out wherever it would not stream.
  if (!stock.replyOptions.onPartialReply) return undefined;
  if (!checksHooks) {
    if (!sdk.getGlobalHookRunner) return undefined;
    const runner = sdk.getGlobalHookRunner();
    if (REWRITING_HOOKS.some((name) => runner?.hasHooks(name))) return undefined;
  }

  const { cfg, sessionKey = '' } = params;
  const isGroup = !params.skipReplyToInMessages && !/^agent:[^:]+:(?:[^:]+:){0,2}direct:/.test(sessionKey);
  const visibleReplies =
    (isGroup ? cfg.messages?.groupChat?.visibleReplies : undefined) ?? cfg.messages?.visibleReplies;
  if (visibleReplies === 'message_tool') return undefined;

  const entry = sessionEntry(params, sdk);
  const chatType = entry?.chatType ?? (isGroup ? 'group' : 'direct');
  const policy =
    sdk.resolveSendPolicy?.({ cfg, entry, sessionKey, channel: 'feishu', chatType }) ??
    (cfg.session?.sendPolicy ? 'deny' : 'allow');
  if (policy === 'deny') return undefined;

  // Another harness may reply through the message tool by default. The first callback shows that it does not.
  const mayBeMuted = visibleReplies === undefined && !OWN_HARNESSES.includes(entry?.agentHarnessId);
  return { isGroup, opensAtOnce: (!isGroup || renderMode === 'card') && !mayBeMuted };
}
