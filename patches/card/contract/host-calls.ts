// All that we take from OpenClaw itself, beside the seam. A test holds it against OpenClaw's own list of deprecations.
import type { FileSdk, PluginRuntime, Sdk } from './host-types';

const sdk = (module: string) => `openclaw/plugin-sdk/${module}`;

/** What the payload imports, and from where. */
export const PAYLOAD_IMPORTS = {
  getGlobalHookRunner: sdk('plugin-runtime'),
  getGroupThreadDeliverySession: sdk('channel-inbound'),
  resolveCommandAuthorization: sdk('command-auth-native'),
  getSessionEntry: sdk('session-store-runtime'),
  getSessionEntryAsync: sdk('session-store-runtime'),
  resolveSendPolicy: sdk('session-store-runtime'),
  resolveStorePath: sdk('session-store-runtime'),
  getAgentWorkspaceAccess: sdk('agent-workspace-runtime'),
  isToolAllowed: sdk('sandbox'),
  resolveSandboxRuntimeStatus: sdk('sandbox'),
  resolveToolsBySender: sdk('channel-policy'),
} satisfies Record<keyof Sdk | keyof FileSdk, string>;

type RuntimeMember = {
  [Area in keyof PluginRuntime]-?: `${Area}.${keyof NonNullable<PluginRuntime[Area]> & string}`;
}[keyof PluginRuntime];

/** What the payload and the rehearsal use of the plugin's runtime, as OpenClaw's list names it. */
export const RUNTIME_MEMBERS = {
  'agent.resolveAgentWorkspaceDir': 'PluginRuntime.agent.resolveAgentWorkspaceDir',
  'channel.outbound': 'PluginRuntime.channel.outbound.loadAdapter',
  'channel.reply': 'PluginRuntime.channel.reply.createReplyDispatcherWithTyping',
  'channel.routing': 'PluginRuntime.channel.routing.resolveAgentRoute',
  'config.current': 'PluginRuntime.config.current',
  'events.onAgentEvent': 'PluginRuntime.events.onAgentEvent',
  'gateway.request': 'PluginRuntime.gateway.request',
  'media.detectMime': 'PluginRuntime.media.detectMime',
  'media.getImageMetadata': 'PluginRuntime.media.getImageMetadata',
  'media.loadWebMedia': 'PluginRuntime.media.loadWebMedia',
  'state.openChannelIngressQueue': 'PluginRuntime.state.openChannelIngressQueue',
  'state.resolveStateDir': 'PluginRuntime.state.resolveStateDir',
} satisfies Record<RuntimeMember, string>;

/** What the payload asks of the gateway. All of them only read. */
export type GatewayMethod = 'exec.approval.list' | 'plugin.approval.list' | 'approval.get';

/** What the rehearsal and the test with Feishu import. They can reach no other part of OpenClaw. */
export const CHILD_IMPORTS = {
  captureRuntimeConfigAsyncReader: sdk('runtime-config-snapshot'),
  /** No plugin is meant to make its own runtime, so this one is a file of the package. */
  createPluginRuntime: './dist/plugins/runtime/index.js',
  createReplyDispatcherWithTyping: sdk('reply-runtime'),
  getRuntimeConfig: sdk('runtime-config-snapshot'),
  listSessionEntries: sdk('session-store-runtime'),
  listSessionEntriesAsync: sdk('session-store-runtime'),
  readChannelAllowFromStore: sdk('channel-pairing'),
  readRuntimeConfig: sdk('runtime-config-snapshot'),
  resolveConfiguredSecretInputString: sdk('secret-input-runtime'),
  resolveStorePath: sdk('session-store-runtime'),
};

/** The calls that OpenClaw has said it will remove, and how we do without each. */
export const RETIRING = {
  [`${sdk('plugin-runtime')} getGlobalHookRunner`]:
    'Needed only for plugins before 2026.9. Later ones check for rewriting hooks themselves.',
  [`${sdk('runtime-config-snapshot')} getRuntimeConfig`]:
    'The test with Feishu awaits captureRuntimeConfigAsyncReader, and then takes readRuntimeConfig.',
  [`${sdk('session-store-runtime')} listSessionEntries`]:
    'The list of people takes listSessionEntriesAsync. With neither it has only pairings and allow lists.',
  [`${sdk('session-store-runtime')} getSessionEntry`]:
    'The gate takes getSessionEntryAsync. With neither it cannot see a muted chat, and gives no turn a card.',
  [RUNTIME_MEMBERS['channel.reply']]:
    'The rehearsal takes the one in reply-runtime. The payload uses it only where the plugin itself does.',
};

/** The reply options that the payload gives OpenClaw: what each is for, and what stands in where it is missing. */
export const REPLY_OPTIONS = {
  suppressDefaultToolProgressMessages: 'Tool events though `verbose` is off. Else the next.',
  allowToolLifecycleWhenProgressHidden: '`onToolStart` though `verbose` is off. Else the one before.',
  suppressToolProgressMessages: 'No posts though `verbose` is on. Else we take them as they are delivered.',
  preserveProgressCallbackStartOrder: 'Callbacks in order. Else a late draft joins its passage.',
  disableBlockStreaming: 'The answer in one piece. Else blocks are matched with their draft.',
  queuedDeliveryCorrelations:
    "A queued message's own turn. Else it gets no live card, and OpenClaw sends its reply.",
  onPreparedAgentRunStart: "The run's id. Else `onAgentRunStart`, or the `lifecycle` stream.",
  onAgentRunStart: "The run's id, on hosts before 2026.11.",
  onAgentRunTerminalOutcome: 'How the run ended. Else the `lifecycle` stream, or the reply.',
  onModelSelected: "The model's name. Else the `lifecycle` stream.",
  onAssistantMessageStart: 'Where a message ends. Else the next call.',
  onPartialReply: 'Drafts. Nothing stands in: the `assistant` stream has text that OpenClaw would withhold.',
  onReasoningStream: 'Reasoning. Nothing stands in, for the same reason.',
  onToolStart: 'A call and its arguments. Else `onItemEvent` with the `tool` stream.',
  onItemEvent: 'Text before a call, and calls. Else the `item` stream, and `onToolStart`.',
  onCommandOutput: "A command's exit code. Else the `tool` stream.",
  onPlanUpdate: 'The plan. Else the `plan` stream.',
  onCompactionStart: 'Compaction. Else the `compaction` stream.',
  onCompactionEnd: 'Its end. Else the `compaction` stream.',
};
export type ReplyOption = keyof typeof REPLY_OPTIONS;

/** The streams of OpenClaw's event bus that the payload reads. */
export const EVENT_STREAMS = {
  lifecycle: "A run's start, retries, approvals and end. Else the callbacks, but a background task has none.",
  tool: 'How calls end, and which start a background task. Else the callbacks, for the first alone.',
  run_status: 'Retries of a busy model. Else the card says that the agent is thinking.',
  item: 'Stands in for `onItemEvent`.',
  plan: 'Stands in for `onPlanUpdate`.',
  approval: 'An approval that does not hold its run up. Else there is only the message that OpenClaw sends.',
  compaction: 'Stands in for `onCompactionStart` and `onCompactionEnd`.',
  assistant: 'Shows that drafts were due, and on older hosts where a call cuts them.',
  command_output: 'Shows that `onCommandOutput` was due.',
};
export type EventStream = keyof typeof EVENT_STREAMS;

/** The plugin's functions by which OpenClaw may hand over a reply. With any other, the payload stays out. */
export const DELIVERY_FUNCTIONS = {
  deliver: 'Takes a reply. The payload needs it too, for what it hands on to the plugin.',
  deliverPrepared: 'Takes a plan that holds a reply. OpenClaw prefers it where the plugin has it.',
};
export type DeliveryFunction = keyof typeof DELIVERY_FUNCTIONS;

/** Those of the above of which a turn can tell that they were due. The patch report names any that never came. */
export const SIGNALS = [
  'onAgentRunStart',
  'onModelSelected',
  'onAssistantMessageStart',
  'onPartialReply',
  'onToolStart',
  'onItemEvent',
  'onCommandOutput',
  'onPlanUpdate',
  'lifecycle',
  'tool',
  'deliver',
] as const satisfies (ReplyOption | EventStream | DeliveryFunction)[];
export type Signal = (typeof SIGNALS)[number];
