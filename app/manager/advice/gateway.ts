// Words about the gateway's config, and what Feishu refuses.
import { words, type Remedy } from './wording';

type ForAccount = { account: string };

export const GATEWAY = {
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
