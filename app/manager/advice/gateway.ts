// Words about the running gateway, its config and what Feishu refuses.
import { words, type Remedy } from './wording';

type ForAccount = { account: string };

export const GATEWAY = {
  'restart-needed': () =>
    words(
      'restart',
      ['The gateway still runs the code that it started with.', '网关仍在运行启动时加载的代码。'],
      ['Restart the gateway.', '请重启网关。'],
    ),
  'restart-by-hand': ({ foreground, ...remedy }: Remedy & { foreground: boolean }) =>
    words(
      'copy-command',
      ['This gateway cannot be restarted from here.', '无法从这里重启此网关。'],
      foreground
        ? [
            'Stop it in its terminal with Ctrl+C, then start it again with this command.',
            '请在它的终端里按 Ctrl+C 停止，再用这条命令启动。',
          ]
        : ['Restart it with this command.', '请用这条命令重启。'],
      remedy,
    ),
  'not-running': (remedy: Remedy) =>
    words(
      'copy-command',
      ['The gateway is not running.', '网关未在运行。'],
      [
        'Start it with this command. It then loads the plugin as it is now.',
        '请用这条命令启动，启动后会加载当前的插件。',
      ],
      remedy,
    ),
  'not-loaded': (remedy: Remedy) =>
    words(
      'copy-command',
      [
        'The gateway has started since the patch was installed, but the patch has not reported in.',
        '网关已在安装补丁后启动，但补丁没有报告运行状态。',
      ],
      [
        'If it has only just started, wait a minute. Otherwise see which copy of the plugin it loads, with this command.',
        '如果网关刚刚启动，请稍等一分钟；否则请用这条命令查看它加载的是哪一份插件。',
      ],
      remedy,
    ),
  unhealthy: (remedy: Remedy) =>
    words(
      'copy-command',
      ['The gateway’s Feishu channel is not up.', '网关的飞书通道没有正常运行。'],
      ['Ask OpenClaw why, with this command.', '请用这条命令向 OpenClaw 查询原因。'],
      remedy,
    ),
  'rolled-back': ({ recovered, ...remedy }: Remedy & { recovered: boolean }) =>
    recovered
      ? words(
          'copy-report',
          [
            'The Feishu channel did not come back with the patch, so the patch was rolled back and the gateway restarted again. The channel is up.',
            '安装补丁后飞书通道未能恢复，因此已回滚补丁并再次重启网关。通道现已正常。',
          ],
          ['Send the report to the maintainers.', '请把报告发给维护者。'],
        )
      : words(
          'copy-command',
          [
            'The Feishu channel did not come back with the patch, so the patch was rolled back. The channel is still not up.',
            '安装补丁后飞书通道未能恢复，因此已回滚补丁，但通道仍未恢复。',
          ],
          ['Restart the gateway with this command.', '请用这条命令重启网关。'],
          remedy,
        ),
  'practice-restart': () =>
    words(
      'none',
      ['A practice install has no gateway to restart.', '练习用的安装没有可重启的网关。'],
      ['Everything else works as on a real one.', '其余操作与真实安装相同。'],
    ),
  'plugin-disabled': (remedy: Remedy) =>
    words(
      'copy-command',
      ['The Feishu plugin is switched off in OpenClaw’s config.', 'OpenClaw 配置中停用了飞书插件。'],
      ['Switch it on with this command.', '请用这条命令启用。'],
      remedy,
    ),
  'no-account': (remedy: Remedy) =>
    words(
      'copy-command',
      [
        'OpenClaw’s config has no Feishu account that is switched on.',
        'OpenClaw 配置中没有已启用的飞书账号。',
      ],
      ['Add one with this command.', '请用这条命令添加。'],
      remedy,
    ),
  'streaming-off': ({ account, ...remedy }: ForAccount & Remedy) =>
    words(
      'copy-command',
      [
        `Streaming is off for the Feishu account “${account}”, so it gets no live card.`,
        `飞书账号“${account}”关闭了流式回复，因此不会显示实时卡片。`,
      ],
      ['Switch it on with this command.', '请用这条命令开启。'],
      remedy,
    ),
  'render-raw': ({ account, ...remedy }: ForAccount & Remedy) =>
    words(
      'copy-command',
      [
        `The Feishu account “${account}” is set to plain text (renderMode: raw), so it gets no card.`,
        `飞书账号“${account}”被设为纯文本（renderMode: raw），因此不会显示卡片。`,
      ],
      ['Allow cards with this command.', '请用这条命令启用卡片。'],
      remedy,
    ),
  'scope-missing': ({ account }: ForAccount) =>
    words(
      'none',
      [
        `Feishu refused a card for the account “${account}”: its app lacks the permission cardkit:card:write.`,
        `飞书拒绝了账号“${account}”的卡片：应用缺少 cardkit:card:write 权限。`,
      ],
      [
        'Add that permission in the Feishu developer console, and publish a new version of the app.',
        '请在飞书开发者后台添加该权限，并发布应用的新版本。',
      ],
    ),
  'quota-spent': ({ account }: ForAccount) =>
    words(
      'none',
      [
        `Feishu refused a card for the account “${account}”: this month’s quota of API calls is spent.`,
        `飞书拒绝了账号“${account}”的卡片：本月的 API 调用额度已用完。`,
      ],
      [
        'Wait for the 1st of next month, or move to a larger Feishu plan.',
        '请等到下月 1 日，或升级飞书套餐。',
      ],
    ),
  'feishu-refused': ({ account, errorCode }: ForAccount & { errorCode: number }) =>
    words(
      'copy-report',
      [
        `Feishu last refused a card for the account “${account}” with error ${errorCode}.`,
        `飞书最近一次拒绝了账号“${account}”的卡片，错误码 ${errorCode}。`,
      ],
      [
        'Send another message. If it happens again, send the report to the maintainers.',
        '请再发一条消息试试。如果仍然如此，请把报告发给维护者。',
      ],
    ),
};
