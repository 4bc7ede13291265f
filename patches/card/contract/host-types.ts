// The parts of OpenClaw and of its Feishu plugin that the payload touches, as types.
import type { Fields } from './values';

export interface ChannelConfig {
  renderMode?: string;
  textChunkLimit?: number;
  httpTimeoutMs?: number;
  mediaMaxMb?: number;
  allowFrom?: unknown;
  /** By chat id, or `*`. */
  groups?: Fields;
  accounts?: Record<string, ChannelConfig | undefined>;
}

export interface Config {
  gateway?: unknown;
  commands?: unknown;
  models?: unknown;
  channels?: { feishu?: ChannelConfig };
  messages?: { visibleReplies?: string; groupChat?: { visibleReplies?: string } };
  session?: { store?: string; sendPolicy?: unknown };
  /** By chat: the agents that each get its every message. */
  broadcast?: Fields;
  agents?: Fields;
  tools?: Fields;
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

export interface OutboundContext {
  to: string;
  accountId?: string | null;
  threadId?: string | null;
  text?: string;
  payload: ReplyPayload;
}

/** How OpenClaw sends a message of its own to a Feishu chat. */
export interface OutboundAdapter {
  normalizePayload?: (params: { payload: ReplyPayload }) => ReplyPayload | null;
  sendPayload?: (context: OutboundContext) => Promise<unknown>;
}

export interface PluginRuntime {
  events?: Partial<EventBus>;
  config?: { current?(): Config };
  state: {
    resolveStateDir(env: object): string;
    openChannelIngressQueue?(options: { accountId: string }): IngressQueue;
  };
  gateway?: { request?(method: string, params: object, options: object): Promise<unknown> };
  channel?: {
    routing?: { resolveAgentRoute?(message: object): { agentId: string; sessionKey: string } };
    reply?: unknown;
    outbound?: { loadAdapter?(channel: string): Promise<OutboundAdapter | undefined> };
  };
  agent?: { resolveAgentWorkspaceDir?(cfg: Config, agentId: string): string };
  media?: {
    loadWebMedia?: (path: string, options: object) => Promise<{ buffer: Uint8Array }>;
    detectMime?: (file: { buffer: Uint8Array }) => Promise<string | undefined>;
    getImageMetadata?: (buffer: Uint8Array) => Promise<{ width: number; height: number } | null>;
  };
}

export interface WorkspaceImage {
  bytes: Uint8Array;
  /** Whether a file that OpenClaw delivers as media is this image. Never rejects. */
  isCopiedAt: (path: string) => Promise<boolean>;
}

/** The image at an address in the answer, if the card may show it. Never rejects. */
export type ImageReader = (address: string) => Promise<WorkspaceImage | undefined>;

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
  /** Of its latest run. One that a crash cut short stays `running` until OpenClaw resumes it or gives it up. */
  status?: string;
  startedAt?: number;
  updatedAt?: number;
  /** True from when OpenClaw finds the cut run until it resumes it. */
  abortedLastRun?: boolean;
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

/** Makes the plugin's queue, which runs the tasks of one key in order. */
export type QueueFactory = (
  options?: object,
) => (key: string, task: () => Promise<unknown>) => Promise<unknown>;

/** A message in OpenClaw's queue on disk. Those of one lane are handled one at a time. */
export interface IngressRow {
  id: string;
  laneKey?: string;
}

export interface IngressQueue {
  listPending(options?: object): Promise<IngressRow[]>;
  listClaims(): Promise<IngressRow[]>;
  claimNext(options?: { blockedLaneKeys?: Iterable<string> }): Promise<IngressRow | null>;
}

export type IngressFactory = (options: { accountId: string; queue?: IngressQueue }) => unknown;
/** Gives a message's `eventId` and `laneKey`, when it is stored and again when it is claimed. */
export type IngressInspector = (...args: unknown[]) => unknown;

/** From `openclaw/plugin-sdk`, which not every build imports for itself. */
export interface Sdk {
  getGlobalHookRunner?: () => HookRunner | null;
  resolveStorePath?: (store: string | undefined, options: { agentId: string }) => string;
  getSessionEntry?: (where: SessionAddress) => SessionEntry | undefined;
  getSessionEntryAsync?: (where: SessionAddress) => Promise<SessionEntry | undefined>;
  resolveSendPolicy?: (params: object) => string;
  resolveCommandAuthorization?: (params: object) => { isAuthorizedSender: boolean };
  /** Where several agents share one dispatcher: the one that is calling it. Not before 2026.9. */
  getGroupThreadDeliverySession?: () => { agentId: string; sessionKey: string } | undefined;
}

/** From `openclaw/plugin-sdk` too, and loaded only once an answer names a file of the workspace. */
export interface FileSdk {
  resolveSandboxRuntimeStatus: (session: object) => { mode?: string; sandboxed?: boolean };
  isToolAllowed: (policy: { allow: unknown[]; deny: unknown[] }, tool: string) => boolean;
  resolveToolsBySender: (sender: object) => unknown;
  /** Not before 2026.9, where a workspace is always on the gateway's machine. */
  getAgentWorkspaceAccess: (workspace: string) => unknown;
}
