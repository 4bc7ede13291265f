// All that we take from OpenClaw itself, beside the seam. A test holds it against OpenClaw's own list of deprecations.
import type { PluginRuntime, Sdk } from './host-types';

const sdk = (module: string) => `openclaw/plugin-sdk/${module}`;

/** What the payload imports, and from where. */
export const PAYLOAD_IMPORTS = {
  getGlobalHookRunner: sdk('plugin-runtime'),
  getSessionEntry: sdk('session-store-runtime'),
  getSessionEntryAsync: sdk('session-store-runtime'),
  resolveSendPolicy: sdk('session-store-runtime'),
  resolveStorePath: sdk('session-store-runtime'),
} satisfies Record<keyof Sdk, string>;

type RuntimeMember = {
  [Area in keyof PluginRuntime]-?: `${Area}.${keyof NonNullable<PluginRuntime[Area]> & string}`;
}[keyof PluginRuntime];

/** What the payload and the rehearsal use of the plugin's runtime, as OpenClaw's list names it. */
export const RUNTIME_MEMBERS = {
  'channel.reply': 'PluginRuntime.channel.reply.createReplyDispatcherWithTyping',
  'config.current': 'PluginRuntime.config.current',
  'events.onAgentEvent': 'PluginRuntime.events.onAgentEvent',
  'state.resolveStateDir': 'PluginRuntime.state.resolveStateDir',
} satisfies Record<RuntimeMember, string>;

/** What the rehearsal and the test with Feishu import. They can reach no other part of OpenClaw. */
export const CHILD_IMPORTS = {
  /** No plugin is meant to make its own runtime, so this one is a file of the package. */
  createPluginRuntime: './dist/plugins/runtime/index.js',
  createReplyDispatcherWithTyping: sdk('reply-runtime'),
  getRuntimeConfig: sdk('runtime-config-snapshot'),
  listSessionEntries: sdk('session-store-runtime'),
  readChannelAllowFromStore: sdk('channel-pairing'),
  resolveConfiguredSecretInputString: sdk('secret-input-runtime'),
  resolveStorePath: sdk('session-store-runtime'),
};

/** The calls that OpenClaw has said it will remove, and how we do without each. */
export const RETIRING = {
  [`${sdk('plugin-runtime')} getGlobalHookRunner`]:
    'Needed only for plugins before 2026.9. Later ones check for rewriting hooks themselves.',
  [`${sdk('session-store-runtime')} getSessionEntry`]:
    'The gate takes getSessionEntryAsync. With neither it cannot see a muted chat, and gives no turn a card.',
  [RUNTIME_MEMBERS['channel.reply']]:
    'The rehearsal takes the one in reply-runtime. The payload uses it only where the plugin itself does.',
};
