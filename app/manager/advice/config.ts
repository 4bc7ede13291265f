// Words about what in OpenClaw's config keeps the card away, and about the edit that mends each.
import { text, type Text } from '../../common/text';
import type { ConfigFault } from '../../openclaw/config-faults';
import type { FixWords } from './remedies';
import { words, type Remedy } from './wording';

type ForAccount = { account: string };
type Chats = 'all' | 'direct' | 'groups' | 'some';
type PluginCause = 'plugins-off' | 'denied' | 'not-allowed' | 'entry-off';

const SWITCH_ON: Text = text('Switch it on.', '请将其启用。');
const ON_PURPOSE: Text = text(
  'Someone switched it off, perhaps on purpose. The bot will start to answer in Feishu.',
  '它是被人停用的，也许是有意为之。启用后，机器人会开始在飞书中回复。',
);
const PLUGIN_ON: Text = text('Switch the plugin on', '启用插件');

const CHATS: Record<Chats, Text> = {
  all: text('any chat', '所有会话'),
  direct: text('direct chats', '单聊'),
  groups: text('groups', '群聊'),
  some: text('some chats', '部分会话'),
};

const PLUGIN_OFF: Record<PluginCause, Text> = {
  'plugins-off': text(
    'All plugins are switched off in OpenClaw’s config.',
    'OpenClaw 配置中停用了所有插件。',
  ),
  denied: text(
    'The Feishu plugin is on OpenClaw’s list of forbidden plugins.',
    '飞书插件在 OpenClaw 的禁用名单上。',
  ),
  'not-allowed': text(
    'The Feishu plugin is not on OpenClaw’s list of allowed plugins.',
    '飞书插件不在 OpenClaw 的允许名单上。',
  ),
  'entry-off': text(
    'The Feishu plugin is switched off in OpenClaw’s config.',
    'OpenClaw 配置中停用了飞书插件。',
  ),
};

export const EDIT_WORDS: Record<Exclude<ConfigFault['cause'], 'send-policy'>, FixWords> = {
  'plugins-off': {
    label: text('Switch plugins on', '启用插件功能'),
    effect: text('OpenClaw will load plugins again.', 'OpenClaw 将重新加载插件。'),
    caution: text(
      'This switches on every installed plugin, not only Feishu’s. Someone switched them off, perhaps on purpose.',
      '这会启用所有已安装的插件，而不只是飞书插件。它们是被人停用的，也许是有意为之。',
    ),
  },
  denied: {
    label: text('Lift the ban', '解除禁用'),
    effect: text(
      'The Feishu plugin is taken off the list of forbidden plugins.',
      '将把飞书插件移出禁用名单。',
    ),
    caution: text(
      'Someone put it on that list. The bot will start to answer in Feishu.',
      '它是被人列入名单的。解除后，机器人会开始在飞书中回复。',
    ),
  },
  'not-allowed': {
    label: text('Allow the plugin', '允许此插件'),
    effect: text('The Feishu plugin is added to the list of allowed plugins.', '将把飞书插件加入允许名单。'),
    caution: text(
      'That list limits what may run in the bot, and this widens it.',
      '该名单限制了机器人中可以运行的内容，此操作会放宽限制。',
    ),
  },
  'entry-off': {
    label: PLUGIN_ON,
    effect: text('OpenClaw will load the Feishu plugin.', 'OpenClaw 将加载飞书插件。'),
    caution: ON_PURPOSE,
  },
  'channel-off': {
    label: text('Switch Feishu on', '启用飞书'),
    effect: text('The bot will connect to Feishu.', '机器人将连接飞书。'),
    caution: ON_PURPOSE,
  },
  'account-off': {
    label: text('Switch the account on', '启用此账号'),
    effect: text('The bot will connect to Feishu with this account.', '机器人将用此账号连接飞书。'),
    caution: ON_PURPOSE,
  },
  'streaming-off': {
    label: text('Switch streaming on', '开启流式回复'),
    effect: text(
      'Replies will show while they are written. The bot reconnects to Feishu for a moment.',
      '回复将边写边显示。机器人会短暂地重新连接飞书。',
    ),
  },
  'render-raw': {
    label: text('Allow cards', '允许使用卡片'),
    effect: text(
      'Replies may come as cards, not only as plain text. The bot reconnects to Feishu for a moment.',
      '回复将可以使用卡片，而不只是纯文本。机器人会短暂地重新连接飞书。',
    ),
  },
  'message-tool': {
    label: text('Show every reply', '显示每条回复'),
    effect: text('Each of the agent’s replies will go to the chat.', '智能体的每条回复都会发到会话中。'),
    caution: text(
      'Someone chose that the agent speaks only when it decides to. The chats will see more.',
      '有人特意设置了只在智能体主动发送时才发言。更改后，会话中会看到更多内容。',
    ),
  },
};

export const SEPARATE_HISTORIES_WORDS: FixWords = {
  label: text('Separate the histories', '分开对话历史'),
  effect: text(
    'Each person’s direct chat gets a history of its own, in Feishu and on the bot’s other channels.',
    '每个人的单聊将各有一份对话历史，飞书和机器人的其他渠道都是如此。',
  ),
  caution: text(
    'The bot will forget the current conversation: every direct chat starts afresh. Its files and saved notes stay.',
    '机器人会忘记当前的对话：每个单聊都将从头开始。它的文件和已保存的笔记不受影响。',
  ),
};

export const CONFIG = {
  'plugin-disabled': ({ cause, ...remedy }: { cause: PluginCause } & Remedy) =>
    words('copy-command', PLUGIN_OFF[cause], SWITCH_ON, remedy),
  'channel-off': (remedy: Remedy) =>
    words(
      'copy-command',
      text('Feishu is switched off in OpenClaw’s config.', 'OpenClaw 配置中停用了飞书。'),
      SWITCH_ON,
      remedy,
    ),
  'account-off': ({ account, ...remedy }: ForAccount & Remedy) =>
    words(
      'copy-command',
      text(`The Feishu account “${account}” is switched off.`, `飞书账号“${account}”已停用。`),
      SWITCH_ON,
      remedy,
    ),
  'no-account': (remedy: Remedy) =>
    words(
      'copy-command',
      text('The bot has no Feishu account yet.', '机器人还没有飞书账号。'),
      text(
        'Whoever set OpenClaw up must add one, with the id and the secret of an app from Feishu’s developer console.',
        '需要由部署 OpenClaw 的人添加，届时要用到飞书开发者后台中应用的 ID 和密钥。',
      ),
      remedy,
    ),
  'streaming-off': ({ account, ...remedy }: ForAccount & Remedy) =>
    words(
      'copy-command',
      text(
        `Streaming is off for the Feishu account “${account}”, so it gets no live card.`,
        `飞书账号“${account}”关闭了流式回复，因此不会显示实时卡片。`,
      ),
      text('Switch it on.', '请将其开启。'),
      remedy,
    ),
  'render-raw': ({ account, ...remedy }: ForAccount & Remedy) =>
    words(
      'copy-command',
      text(
        `The Feishu account “${account}” is set to plain text, so it gets no card.`,
        `飞书账号“${account}”被设为纯文本，因此不会显示卡片。`,
      ),
      text('Allow cards for it.', '请允许它使用卡片。'),
      remedy,
    ),
  'message-tool': ({ chats, ...remedy }: { chats: Chats } & Remedy) =>
    words(
      remedy.command ? 'copy-command' : 'none',
      text(
        `The agent speaks only by sending messages itself, so there is no card in ${CHATS[chats].en}.`,
        `智能体被设为只通过主动发送消息来发言，因此${CHATS[chats].zh}中没有卡片。`,
      ),
      text(
        'If that is meant, there is nothing to do. Otherwise let every reply show.',
        '如果是有意如此，则无需处理；否则请改为显示每条回复。',
      ),
      remedy,
    ),
  'send-policy': ({ chats }: { chats: Chats }) =>
    words(
      'none',
      text(
        `OpenClaw’s config forbids the bot to send in ${CHATS[chats].en}, so there is no card there.`,
        `OpenClaw 配置禁止机器人在${CHATS[chats].zh}中发送消息，因此那里没有卡片。`,
      ),
      text(
        'If that is not meant, ask whoever set OpenClaw up to look at session.sendPolicy.',
        '如果并非有意如此，请让部署 OpenClaw 的人检查 session.sendPolicy 设置。',
      ),
    ),
  'chat-muted': ({ account }: ForAccount) =>
    words(
      'none',
      text(
        `The last message to the account “${account}” came from a muted chat, which gets no card.`,
        `账号“${account}”最近收到的消息来自已静音的会话，这样的会话没有卡片。`,
      ),
      text(
        'To unmute it, the bot’s owner sends /send on in that chat.',
        '如要取消静音，请机器人的所有者在该会话中发送 /send on。',
      ),
    ),
  'rewriting-hook': ({ plugin, ...remedy }: { plugin?: string } & Remedy) =>
    words(
      remedy.command ? 'copy-command' : 'none',
      text(
        `${plugin ? `The plugin “${plugin}”` : 'Another plugin'} checks or rewrites each message before it is sent. A live card would go around it, so there is none.`,
        `${plugin ? `插件“${plugin}”` : '另一个插件'}会在发送前检查或改写每条消息。实时卡片会绕过它，因此不显示卡片。`,
      ),
      text(
        'Ask whoever set OpenClaw up whether that plugin is needed. With it off, the card shows.',
        '请询问部署 OpenClaw 的人是否需要该插件。停用后即可显示卡片。',
      ),
      remedy,
    ),
  'shared-history': (remedy: Remedy) =>
    words(
      'copy-command',
      text(
        'Several people can write to the bot, and their direct chats share one history. It may tell one of them what another has said, and each waits for the others’ jobs.',
        '有多个人可以给机器人发消息，而他们的单聊共用一份对话历史。机器人可能把一个人说的话告诉另一个人，每个人也要等其他人的任务做完。',
      ),
      text(
        'This is OpenClaw’s default, and the card works with it. You can separate the histories, but the bot then forgets the current conversation.',
        '这是 OpenClaw 的默认设置，不影响卡片。你可以把对话历史分开，但机器人会忘记当前的对话。',
      ),
      remedy,
    ),
  'not-streamed': ({ account }: ForAccount) =>
    words(
      'none',
      text(
        `The plugin did not stream the last reply of the account “${account}”, as when it answers another bot, so that had no card.`,
        `插件没有以流式发送账号“${account}”的上一条回复（例如在回复其他机器人时），因此那条回复没有卡片。`,
      ),
      text(
        'Send the bot a message yourself. If that has no card either, restart the bot.',
        '请亲自给机器人发一条消息。如果仍然没有卡片，请重启机器人。',
      ),
    ),
};
