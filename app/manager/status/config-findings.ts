// What in OpenClaw's set-up keeps the card away: the plugin or the channel is off, or the patch leaves turns to the plugin.
import { text } from '../../common/text';
import type { GateReason } from '../../../patches/card/contract/gate-reasons';
import type { PatchReport } from '../../../patches/card/contract/patch-report';
import { isPluginEnabled } from '../../openclaw/config-facts';
import {
  accountsIn,
  channelFaults,
  isAccountOn,
  messageToolFaults,
  pluginFaults,
  sendPolicyFaults,
  type ConfigFault,
} from '../../openclaw/config-faults';
import type { Host } from '../../openclaw/host';
import { isHardLinked, refusedAccess } from '../../openclaw/plugin-access';
import { PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { isAtLeast } from '../../openclaw/restart';
import { SEPARATE_HISTORIES, sharesHistory } from '../../openclaw/shared-history';
import { advise, error, note, warning } from '../advice';
import { EDIT_WORDS, SEPARATE_HISTORIES_WORDS } from '../advice/config';
import { commandFor, configure, fixAccess, howToEdit, reinstall } from '../advice/remedies';
import type { AdviceCode, Finding } from '../api';
import type { Context } from '../context';
import type { FoundBot, FoundCopy } from '../discovery/bots';
import type { SetUp } from './inspection';

interface Explanation {
  /** The findings that name a cause of this reason. */
  causes: AdviceCode[];
  /** For a turn that the running patch skipped, where the config does not show why. */
  seen: (account: string) => Finding | null;
}

const SKIP_EXPLANATIONS: Record<GateReason, Explanation> = {
  // The bundle's own status says that it was rolled back.
  dismissed: { causes: [], seen: () => null },
  'not-streaming': {
    causes: ['streaming-off', 'render-raw'],
    seen: (account) => warning(advise('not-streamed', { account })),
  },
  'rewriting-hook': { causes: ['rewriting-hook'], seen: () => error(advise('rewriting-hook', {})) },
  'message-tool': {
    causes: ['message-tool'],
    seen: () => warning(advise('message-tool', { chats: 'some' })),
  },
  muted: { causes: ['send-policy'], seen: (account) => warning(advise('chat-muted', { account })) },
  'unknown-delivery': { causes: [], seen: () => error(advise('unknown-delivery')) },
  'cannot-check': { causes: [], seen: () => error(advise('cannot-check')) },
};

const disablePlugin = (id: string) => ({ path: ['plugins', 'entries', id, 'enabled'], value: false });

function findingFor(context: Context, bot: FoundBot, fault: ConfigFault, hasAccountOn: boolean): Finding {
  if (fault.cause === 'send-policy')
    return (fault.chats === 'all' ? error : warning)(advise(fault.cause, fault));
  const remedy = configure(context, bot, fault.edit, EDIT_WORDS[fault.cause]);
  switch (fault.cause) {
    case 'channel-off':
      return error(advise(fault.cause, remedy));
    case 'account-off':
      return (hasAccountOn ? warning : error)(advise(fault.cause, { account: fault.account, ...remedy }));
    case 'streaming-off':
    case 'render-raw':
      return error(advise(fault.cause, { account: fault.account, ...remedy }));
    case 'message-tool':
      return (fault.chats === 'all' ? error : warning)(
        advise(fault.cause, { chats: fault.chats, ...remedy }),
      );
    default:
      return error(advise('plugin-disabled', { cause: fault.cause, ...remedy }));
  }
}

function* otherPluginFindings(context: Context, bot: FoundBot, config: unknown): Generator<Finding> {
  for (const { packageName: name, pluginId, root: path, retired } of bot.plugins) {
    if (name === PLUGIN_PACKAGE || retired || !isPluginEnabled(config, pluginId)) continue;
    const words = {
      label: text('Switch that plugin off', '停用该插件'),
      effect: text(`OpenClaw will no longer load ${name}.`, `OpenClaw 将不再加载 ${name}。`),
      caution: text(
        'Whatever the bot does through that plugin will stop.',
        '机器人通过该插件提供的功能都会停止。',
      ),
    };
    // One that shares our plugin's id cannot be switched off alone.
    const remedy =
      pluginId !== 'feishu' &&
      configure(context, bot, disablePlugin(pluginId), words, ['plugins', 'disable', pluginId]);
    yield warning(advise('two-plugins', { name, path, ...remedy }));
  }
}

export function* accessFindings(
  context: Context,
  { bot, pluginRoot, version }: FoundCopy,
  host: Host,
): Generator<Finding> {
  const plugin = bot.plugins.find(({ root }) => root === pluginRoot);
  if (!plugin) return;
  const faults = refusedAccess(host, plugin, context.platform.os);
  const [first] = faults;
  if (first) {
    const cause = first.wrong.mode === first.right.mode ? 'owner' : 'mode';
    yield error(advise('plugin-refused', { path: first.wrong.path, cause, ...fixAccess(context, faults) }));
  }
  if (isHardLinked(plugin))
    yield error(advise('plugin-linked', { path: pluginRoot, ...reinstall(context, bot, version) }));
}

/** `lastSkip` is a turn that the running patch left to the plugin, since the config was last saved. */
export function* configFindings(
  context: Context,
  { bot, version }: FoundCopy,
  host: Host,
  { rewritingPlugins }: SetUp,
  lastSkip: PatchReport['lastSkip'],
): Generator<Finding> {
  const config = host.config?.value;
  const accounts = accountsIn(config);
  const faults = [
    ...pluginFaults(config, 'feishu'),
    ...channelFaults(config, isAtLeast(version ?? '', '2026.8')),
    ...messageToolFaults(config),
    ...sendPolicyFaults(config),
  ];
  const hasAccountOn = accounts.some(({ id }) => isAccountOn(config, id));
  const found = [
    ...faults.map((fault) => findingFor(context, bot, fault, hasAccountOn)),
    // That plugin may be what keeps secrets out of the chat, so switching it off is no fix of ours.
    ...rewritingPlugins.map((plugin) => {
      const remedy = howToEdit(context, bot, disablePlugin(plugin), ['plugins', 'disable', plugin]);
      return error(advise('rewriting-hook', { plugin, ...remedy }));
    }),
  ];
  yield* found;
  if (accounts.length === 0) yield error(advise('no-account', commandFor(context, bot, 'channels', 'add')));
  yield* otherPluginFindings(context, bot, config);

  if (!lastSkip) return;
  const { causes, seen } = SKIP_EXPLANATIONS[lastSkip.reason];
  const finding = !found.some(({ code }) => causes.includes(code)) && seen(lastSkip.account);
  if (finding) yield finding;
}

export function* sharedHistoryFindings(
  context: Context,
  bot: FoundBot,
  host: Host,
  { pairedSenders }: SetUp,
): Generator<Finding> {
  if (sharesHistory(host.config?.value, pairedSenders))
    yield note(
      advise('shared-history', configure(context, bot, SEPARATE_HISTORIES, SEPARATE_HISTORIES_WORDS)),
    );
}
