// The parts of OpenClaw and of its Feishu plugin that the payload touches, as types.
import type { Fields } from './values';

export interface ChannelConfig {
  renderMode?: string;
  textChunkLimit?: number;
  httpTimeoutMs?: number;
  accounts?: Record<string, ChannelConfig | undefined>;
}

export interface Config {
  gateway?: unknown;
  models?: unknown;
  channels?: { feishu?: ChannelConfig };
  messages?: { visibleReplies?: string; groupChat?: { visibleReplies?: string } };
  session?: { store?: string; sendPolicy?: unknown };
  /** By chat: the agents that each get its every message. */
  broadcast?: Fields;
}

export interface Account {
  accountId: string;
  appId?: string;
  config?: ChannelConfig;
}

export interface AgentIdentity {
  name?: string;
}

export interface ReplyParams {
  cfg: Config;
  agentId: string;
  accountId?: string;
  sessionKey?: string;
  identity?: AgentIdentity;
  runtime: { log?: (line: string) => void; error?: (line: string) => void };
  chatId: string;
  /** Not in 2026.6.11. */
  sendTarget?: string;
  replyToMessageId?: string;
  /** True in a direct chat, outside a thread. */
  skipReplyToInMessages?: boolean;
  replyInThread?: boolean;
  threadReply?: boolean;
  rootId?: string;
}

export type ReplyKind = 'tool' | 'block' | 'final';

export interface ReplyPayload {
  text?: string;
  mediaUrl?: string;
  mediaUrls?: string[];
  audioAsVoice?: boolean;
  ttsSupplement?: { visibleTextAlreadyDelivered?: boolean };
  presentation?: unknown;
  interactive?: unknown;
  channelData?: Fields;
  isError?: boolean;
  isReasoning?: boolean;
  isCommentary?: boolean;
  isStatusNotice?: boolean;
  isCompactionNotice?: boolean;
  isFallbackNotice?: boolean;
}

/** The options that the plugin hands to the core for one reply: flags and progress callbacks. */
export type ReplyOptions = Fields;

export interface DeliveryInfo {
  kind: ReplyKind;
}

/** One of the plugin's dispatchers, as the hooks that the core would call. */
export interface StockReply {
  deliver: (payload: ReplyPayload, info: DeliveryInfo) => unknown;
  onReplyStart?: () => unknown;
  onIdle?: () => unknown;
  onCleanup?: () => unknown;
  onSkip?: (payload: ReplyPayload, info: DeliveryInfo & { reason?: string }) => unknown;
  /** Knows the model, for the footer. */
  responsePrefixContextProvider?: () => object;
  replyOptions: ReplyOptions;
  /** Whether we can stand in front of every way by which it takes replies. */
  isInterceptable: boolean;
}

export interface AgentEvent {
  runId?: string;
  /** Only in the `lifecycle` stream. */
  sessionKey?: string;
  stream?: string;
  data?: unknown;
}

export interface EventBus {
  /** Reports every run in the process. Returns the function that stops it. */
  onAgentEvent(listener: (event: AgentEvent) => void): () => void;
}

export interface PluginRuntime {
  events?: Partial<EventBus>;
  config?: { current?(): Config };
  state: { resolveStateDir(env: object): string };
  channel?: { reply?: unknown };
}

export interface LarkClient {
  request(options: object): Promise<unknown>;
  cache?: { set(key: symbol, value: string, expiresAt: number, options: { namespace?: string }): unknown };
}

export interface HookRunner {
  hasHooks(name: string): boolean;
}

export interface SessionEntry {
  chatType?: string;
  agentHarnessId?: string;
  /** Set by `/send`. */
  sendPolicy?: string;
  inputTokens?: number;
  outputTokens?: number;
  /** How much of the context is used, unless `totalTokensFresh` is false. */
  totalTokens?: number;
  totalTokensFresh?: boolean;
  contextTokens?: number;
}

export interface SessionAddress {
  agentId: string;
  sessionKey: string;
  storePath?: string;
}

/** The plugin's way in for one message, or one click. */
export type InboundHandler = (params: unknown) => Promise<unknown>;

/** From `openclaw/plugin-sdk`, which not every build imports for itself. */
export interface Sdk {
  getGlobalHookRunner?: () => HookRunner | null;
  resolveStorePath?: (store: string | undefined, options: { agentId: string }) => string;
  getSessionEntry?: (where: SessionAddress) => SessionEntry | undefined;
  getSessionEntryAsync?: (where: SessionAddress) => Promise<SessionEntry | undefined>;
  resolveSendPolicy?: (params: object) => string;
}
