// A message to forward to whoever runs the bot's computer, about a problem that this app cannot fix.
import { text } from '../../app/common/text';
import type { Advice, AdviceCode, Bot, Language, Text } from '../../app/manager/api';
import { nameOf } from '../labels/bot-name';

/** No single command fixes these, and they need technical knowledge. */
const NEEDS_SERVER_ADMIN: AdviceCode[] = [
  'broken-config',
  'send-policy',
  'rewriting-hook',
  'another-gateway',
  'two-plugins',
  'read-only',
  'not-owner',
  'no-openclaw',
  'credentials-refused',
  'secret-unread',
  // Edits of the config, which may come with a file and a line in place of a command.
  'plugin-disabled',
  'channel-off',
  'account-off',
  'streaming-off',
  'render-raw',
  'shared-history',
  'config-not-ours',
];

export const needsForwarding = ({ code, command, fix }: Advice): boolean =>
  !fix && (command !== undefined || NEEDS_SERVER_ADMIN.includes(code));

const LINES = {
  opening: text('Could you help with our Feishu bot?', '你好，我们的飞书机器人需要你帮忙处理一下。'),
  bot: text('Bot: ', '机器人：'),
  folder: text('Its folder: ', '所在文件夹：'),
  what: text('Feishu Patch Manager reports: ', '飞书补丁管理器报告：'),
  detail: text('Technical detail: ', '技术细节：'),
  next: text('It advises: ', '它的建议：'),
};

const WHERE: Record<Bot['shell'], Text> = {
  PowerShell: text(
    'Please run this on the bot’s computer, from the bot’s account, in PowerShell (it does not work in Command Prompt):',
    '请在机器人所在的电脑上，用机器人的账户在 PowerShell 中运行（在“命令提示符”中无效）：',
  ),
  sh: text(
    'Please run this on the bot’s computer, from the bot’s account, in a terminal (sh, bash or zsh):',
    '请在机器人所在的电脑上，用机器人的账户在终端（sh、bash 或 zsh）中运行：',
  ),
};

/** Complete in itself: its reader does not see the window. */
export function forwardingMessage(
  { what, detail, next, command }: Advice,
  bot: Bot,
  language: Language,
): string {
  const line = (name: keyof typeof LINES, value = '') => LINES[name][language] + value;
  return [
    line('opening'),
    line('bot', nameOf(bot)[language]),
    ...(bot.stateDir ? [line('folder', bot.stateDir)] : []),
    line('what', what[language]),
    ...(detail ? [line('detail', detail)] : []),
    line('next', next[language]),
    ...(command ? [WHERE[bot.shell][language], command] : []),
  ].join('\n');
}
