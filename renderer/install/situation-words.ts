import {
  Archive,
  CircleArrowUp,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CirclePause,
  FilePen,
  Hourglass,
  Lock,
  RotateCw,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { Text } from '../../app/manager/api';
import { text } from '../language/text';
import type { Tone } from '../ui/tone';
import type { Situation } from './situation';

export interface Headline {
  tone: Tone;
  icon: LucideIcon;
  title: Text;
  body: Text;
}

const INSTALLED = text('Installed', '已安装');
const RESTART_NEEDED = text('Restart needed', '需要重启');

/** `label` is the short form, for the list. */
export const SITUATIONS: Record<Situation, Headline & { label: Text }> = {
  off: {
    tone: 'neutral',
    icon: CircleDashed,
    label: text('Not installed', '未安装'),
    title: text('The card is not installed', '尚未安装卡片'),
    body: text(
      'Make each reply one live card. You can always roll back.',
      '安装后，每次回复都是一张实时更新的卡片。随时可以回滚。',
    ),
  },
  on: {
    tone: 'good',
    icon: CircleCheck,
    label: text('On', '已生效'),
    title: text('The card is on', '卡片已生效'),
    body: text(
      'The bot is running with the card. There is nothing to do.',
      '机器人正在使用卡片，无需任何操作。',
    ),
  },
  untried: {
    tone: 'good',
    icon: CircleCheck,
    label: text('On', '已生效'),
    title: text('The card is on', '卡片已生效'),
    body: text('Send the bot a message in Feishu to see it.', '在飞书中给机器人发条消息，就能看到。'),
  },
  hindered: {
    tone: 'warn',
    icon: TriangleAlert,
    label: text('Needs attention', '需要处理'),
    title: text('The card is not showing', '卡片暂时无法显示'),
    body: text(
      'It is installed, and the bot is running. The cause is below.',
      '卡片已安装，机器人也在运行，原因见下方。',
    ),
  },
  unconfirmed: {
    tone: 'info',
    icon: CircleCheck,
    label: INSTALLED,
    title: text('The card is installed', '卡片已安装'),
    body: text(
      'The bot is running, but has not yet reported that it uses the card.',
      '机器人正在运行，但尚未确认已使用卡片。',
    ),
  },
  'on-pack': {
    tone: 'good',
    icon: CircleCheck,
    label: text('Pack installed', '已安装补丁包'),
    title: text('A pack’s patch is installed', '已安装补丁包中的补丁'),
    body: text(
      'It takes effect once the bot has restarted. This app cannot see whether it is running.',
      '机器人重启后即生效。本应用无法得知它是否已在运行。',
    ),
  },
  'on-practice': {
    tone: 'good',
    icon: CircleCheck,
    label: INSTALLED,
    title: text('The card is installed', '卡片已安装'),
    body: text(
      'On a real bot, a restart would now switch it on. Try rolling back next.',
      '如果是真实的机器人，现在重启即可生效。接下来可以试试回滚。',
    ),
  },
  stopped: {
    tone: 'info',
    icon: CirclePause,
    label: text('Installed, bot stopped', '已安装，未运行'),
    title: text('The card is installed', '卡片已安装'),
    body: text(
      'The bot is not running. The card will be on as soon as OpenClaw starts.',
      '机器人当前未运行。OpenClaw 启动后，卡片即会生效。',
    ),
  },
  'restart-to-start': {
    tone: 'warn',
    icon: RotateCw,
    label: RESTART_NEEDED,
    title: text('Restart to switch the card on', '重启后卡片即可生效'),
    body: text(
      'The card is installed, but the bot is still running the old code.',
      '卡片已安装，但机器人仍在运行旧的代码。',
    ),
  },
  'restart-to-stop': {
    tone: 'warn',
    icon: RotateCw,
    label: RESTART_NEEDED,
    title: text('Restart to finish', '重启后即可完成'),
    body: text(
      'The plugin has been put back, but the bot is still running the old code.',
      '插件已还原，但机器人仍在运行旧的代码。',
    ),
  },
  outdated: {
    tone: 'info',
    icon: CircleArrowUp,
    label: text('Update available', '有更新'),
    title: text('A newer card is ready', '有新版卡片可用'),
    body: text('It replaces this bot’s earlier patch.', '此机器人装有较早的补丁，更新会将其替换。'),
  },
  stranded: {
    tone: 'warn',
    icon: TriangleAlert,
    label: text('Earlier patch', '较早的补丁'),
    title: text('An earlier patch is in the way', '较早的补丁无法替换'),
    body: text('It can be neither updated nor rolled back from here.', '在这里既无法更新它，也无法回滚。'),
  },
  edited: {
    tone: 'warn',
    icon: FilePen,
    label: text('Edited', '已被修改'),
    title: text('The plugin’s file has been edited', '插件文件已被修改'),
    body: text(
      'You can restore the original from the backups. The edited file is then kept as one.',
      '可以从备份中还原原始文件，被修改的文件会保留为备份。',
    ),
  },
  unchecked: {
    tone: 'warn',
    icon: CircleHelp,
    label: text('Needs a check', '需要检查'),
    title: text('This version needs a check first', '此版本需要先检查'),
    body: text(
      'The check tries the card on a spare copy of the plugin. Your bot is not touched.',
      '检查会在插件的临时副本上试用卡片，不会影响你的机器人。',
    ),
  },
  lost: {
    tone: 'warn',
    icon: TriangleAlert,
    label: text('Removed by an update', '已被更新移除'),
    title: text('An update removed the card', '一次更新移除了卡片'),
    body: text('Replies look as they did before the card.', '回复变回了安装卡片之前的样子。'),
  },
  locked: {
    tone: 'warn',
    icon: Hourglass,
    label: text('Busy', '正被占用'),
    title: text('Another program is changing the plugin', '另一个程序正在修改插件'),
    body: text('Wait for it to finish. This usually takes a few seconds.', '请等待它完成，通常只需几秒钟。'),
  },
  'read-only': {
    tone: 'warn',
    icon: Lock,
    label: text('Read-only', '只读'),
    title: text('The plugin cannot be changed', '无法修改插件'),
    body: text(
      'Its folder is read-only for your account. Open this app from the account that runs OpenClaw.',
      '你的账户对插件文件夹只有只读权限。请用运行 OpenClaw 的账户打开本应用。',
    ),
  },
  unused: {
    tone: 'neutral',
    icon: Archive,
    label: text('Not in use', '未使用'),
    title: text('OpenClaw does not use this copy', 'OpenClaw 未使用此副本'),
    body: text(
      'It loads another one, so changing this one would have no effect.',
      '它加载的是插件的另一个副本，修改此副本不会有任何效果。',
    ),
  },
};
