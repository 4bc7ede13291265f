// Each situation in words, for the window and the CLI alike. Safe in a browser.
import { text } from '../common/text';
import type { SituationKind, Text } from './api';

export interface SituationWords {
  /** The short form, for a list. */
  label: Text;
  title: Text;
  body: Text;
}

const INSTALLED = text('Installed', '已安装');
const RESTART_NEEDED = text('Restart needed', '需要重启');

export const SITUATION_WORDS: Record<SituationKind, SituationWords> = {
  off: {
    label: text('Not installed', '未安装'),
    title: text('The card is not installed', '尚未安装卡片'),
    body: text(
      'With it, each of the bot’s replies in Feishu is one card that shows its progress. You can always roll back.',
      '安装后，机器人在飞书中的每次回复都是一张实时显示进度的卡片。随时可以回滚。',
    ),
  },
  on: {
    label: text('On', '已生效'),
    title: text('The card is on', '卡片已生效'),
    body: text('The bot is running with the card.', '机器人正在使用卡片。'),
  },
  untried: {
    label: text('On', '已生效'),
    title: text('The card is on', '卡片已生效'),
    body: text('Send the bot a message in Feishu to see it.', '在飞书中给机器人发条消息，就能看到。'),
  },
  missed: {
    label: text('Last reply had no card', '上次回复未用卡片'),
    title: text('The last reply did not come on the card', '最近一次回复没有使用卡片'),
    body: text(
      'The bot is running with the card. Send it a message in a direct chat to see whether this happens again.',
      '机器人已加载卡片。请在单聊中给它发条消息，看看是否仍然如此。',
    ),
  },
  hindered: {
    label: text('Card not showing', '卡片无法显示'),
    title: text('The card is not showing', '卡片暂时无法显示'),
    body: text(
      'It is installed, and something keeps it away. The cause is below.',
      '卡片已安装，但被某个问题挡住了，原因见下方。',
    ),
  },
  unconfirmed: {
    label: INSTALLED,
    title: text('The card is installed', '卡片已安装'),
    body: text(
      'The bot is running, but has not yet reported that it uses the card.',
      '机器人正在运行，但尚未确认已使用卡片。',
    ),
  },
  'on-pack': {
    label: text('Pack installed', '已安装补丁包'),
    title: text('A pack’s patch is installed', '已安装补丁包中的补丁'),
    body: text(
      'It takes effect once the bot has restarted. This app cannot see whether it is running.',
      '机器人重启后即生效。本应用无法得知它是否已在运行。',
    ),
  },
  'on-practice': {
    label: INSTALLED,
    title: text('The card is installed', '卡片已安装'),
    body: text(
      'On a real bot, a restart would now switch it on. Try rolling back next.',
      '如果是真实的机器人，现在重启即可生效。接下来可以试试回滚。',
    ),
  },
  stopped: {
    label: text('Installed, bot stopped', '已安装，未运行'),
    title: text('The card is installed', '卡片已安装'),
    body: text(
      'The bot is not running. The card will be on as soon as OpenClaw starts.',
      '机器人当前未运行。OpenClaw 启动后，卡片即会生效。',
    ),
  },
  'restart-to-start': {
    label: RESTART_NEEDED,
    title: text('Restart to switch the card on', '重启后卡片即可生效'),
    body: text(
      'The card is installed, but the bot is still running the old code.',
      '卡片已安装，但机器人仍在运行旧的代码。',
    ),
  },
  'restart-to-stop': {
    label: RESTART_NEEDED,
    title: text('Restart to finish', '重启后即可完成'),
    body: text(
      'The plugin’s file has changed, but the bot is still running the old code.',
      '插件文件已更改，但机器人仍在运行旧的代码。',
    ),
  },
  outdated: {
    label: text('Update available', '有更新'),
    title: text('A newer card is ready', '有新版卡片可用'),
    body: text(
      'It replaces this bot’s earlier card, and keeps its settings.',
      '更新会替换此机器人的旧版卡片，设置保持不变。',
    ),
  },
  stranded: {
    label: text('Earlier card in the way', '旧版卡片无法替换'),
    title: text('An earlier card is in the way', '旧版卡片无法替换'),
    body: text('It can be neither updated nor rolled back from here.', '在这里既无法更新它，也无法回滚。'),
  },
  edited: {
    label: text('Plugin was edited', '插件已被修改'),
    title: text('The plugin’s file has been edited', '插件文件已被修改'),
    body: text(
      'It is no longer a file that this app knows. The way back is below.',
      '它已不是本应用认识的文件，解决办法见下方。',
    ),
  },
  unchecked: {
    label: text('Not installed', '未安装'),
    title: text('The card is not installed', '尚未安装卡片'),
    body: text(
      'This version is new to the app, so installing first tries the card on a spare copy of the plugin.',
      '本应用尚未见过此版本，安装时会先在插件的临时副本上试用卡片。',
    ),
  },
  lost: {
    label: text('Removed by an update', '已被更新移除'),
    title: text('An update removed the card', '一次更新移除了卡片'),
    body: text('Replies look as they did before the card.', '回复变回了安装卡片之前的样子。'),
  },
  locked: {
    label: text('Busy', '正被占用'),
    title: text('Another program is changing the plugin', '另一个程序正在修改插件'),
    body: text('Wait for it to finish. This usually takes a few seconds.', '请等待它完成，通常只需几秒钟。'),
  },
  'read-only': {
    label: text('Read-only', '只读'),
    title: text('The plugin cannot be changed', '无法修改插件'),
    body: text(
      'Its folder is read-only for your account. Open this app from the account that runs OpenClaw.',
      '你的账户对插件文件夹只有只读权限。请用运行 OpenClaw 的账户打开本应用。',
    ),
  },
  unused: {
    label: text('Not in use', '未使用'),
    title: text('OpenClaw does not use this copy', 'OpenClaw 未使用此副本'),
    body: text(
      'It loads another one, so changing this one would have no effect.',
      '它加载的是插件的另一个副本，修改此副本不会有任何效果。',
    ),
  },
  'lost-pack': {
    label: text('Removed by an update', '已被更新移除'),
    title: text('An update removed the pack’s patch', '一次更新移除了补丁包中的补丁'),
    body: text(
      'The pack has none for the new version. Import one that has, or install our card in its place.',
      '该补丁包不适用于新版本。请导入适用的补丁包，或改为安装本应用的卡片。',
    ),
  },
  'cannot-tell': {
    label: text('Cannot tell', '无法确定'),
    title: text(
      'The card is installed, but we cannot tell whether it is on',
      '卡片已安装，但无法确定是否生效',
    ),
    body: text('The reason is below.', '原因见下方。'),
  },
  'other-plugin': {
    label: text('Another plugin', '其他插件'),
    title: text('This bot uses another Feishu plugin', '此机器人使用的是另一款飞书插件'),
    body: text('The card fits only OpenClaw’s own Feishu plugin.', '卡片只适用于 OpenClaw 自己的飞书插件。'),
  },
  'no-plugin': {
    label: text('No plugin', '缺少插件'),
    title: text('This bot has no working Feishu plugin', '此机器人没有可用的飞书插件'),
    body: text(
      'The card goes into that plugin, so it is needed first.',
      '卡片要装在该插件中，因此需要先有可用的插件。',
    ),
  },
};
