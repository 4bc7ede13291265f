// Messages about whether the bot runs and is connected.
import { text } from '../../common/text';
import { words, type Remedy } from './wording';

export const HEALTH = {
  'not-running': (remedy: Remedy) =>
    words(
      'copy-command',
      text('The bot is not running.', '机器人未在运行。'),
      text(
        'It has to be started, and then loads the plugin as it is now.',
        '需要启动它，启动后会加载当前的插件。',
      ),
      remedy,
    ),
  'not-loaded': (remedy: Remedy) =>
    words(
      'copy-command',
      text(
        'The bot has restarted since the card was installed, but the card has not reported in.',
        '机器人已在安装卡片后重启，但卡片没有报告运行状态。',
      ),
      text(
        'If it has only just started, wait a minute. Otherwise OpenClaw has to be asked which copy of the plugin it loads.',
        '如果刚刚启动，请稍等一分钟；否则需要向 OpenClaw 查询它加载的是哪一份插件。',
      ),
      remedy,
    ),
  unhealthy: (remedy: Remedy) =>
    words(
      'copy-command',
      text('The bot’s Feishu channel is not up.', '机器人的飞书通道没有正常运行。'),
      text(
        'OpenClaw has to be asked why, on the bot’s computer.',
        '需要在机器人所在的电脑上向 OpenClaw 查询原因。',
      ),
      remedy,
    ),
  'not-connected': ({ accounts }: { accounts: string[] }) =>
    words(
      'rescan',
      text(
        `The bot runs, but is not connected to Feishu (account “${accounts.join('”, “')}”), so it gets no messages there.`,
        `机器人正在运行，但没有连上飞书（账号“${accounts.join('”、“')}”），因此收不到消息。`,
      ),
      text(
        'It keeps trying by itself. If this lasts, check its network, its app’s secret, and that the app takes events by long connection in Feishu’s developer console.',
        '它会自动重试。如果一直如此，请检查网络、应用密钥，以及飞书开发者后台是否选择了用长连接接收事件。',
      ),
    ),
  'no-answer': () =>
    words(
      'rescan',
      text(
        'The bot does not answer, so we cannot tell whether it is connected to Feishu.',
        '机器人没有响应，无法判断它是否连上了飞书。',
      ),
      text(
        'It may only be busy. Look again in a minute, and restart it if this lasts.',
        '它可能只是很忙。请一分钟后再看；如果一直如此，请重启。',
      ),
    ),
  'another-gateway': () =>
    words(
      'rescan',
      text(
        'Another OpenClaw seems to hold this bot’s port, so we cannot tell whether this one runs.',
        '此机器人的端口似乎被另一个 OpenClaw 占用，无法判断它是否在运行。',
      ),
      text(
        'Stop the other one, or give each its own port (gateway.port in OpenClaw’s config).',
        '请停止另一个，或为它们各设一个端口（OpenClaw 配置中的 gateway.port）。',
      ),
    ),
};
