// Messages about what Feishu has refused the running card, or soon will.
import { text } from '../../common/text';
import { GRANT } from './feishu-test';
import { words } from './wording';

type ForAccount = { account: string };

export const REFUSALS = {
  'scope-missing': ({
    account,
    appId,
    scopes,
    link,
  }: ForAccount & { appId: string | null; scopes: string[]; link: string }) => ({
    ...words(
      'test-feishu',
      text(
        `Feishu refused a card for the account “${account}”: its app${appId ? ` ${appId}` : ''} lacks the scope ${scopes.join(', ')}.`,
        `飞书拒绝了账号“${account}”的卡片：应用${appId ? ` ${appId} ` : ''}缺少权限 ${scopes.join('、')}。`,
      ),
      GRANT,
    ),
    link,
  }),
  'quota-spent': ({ account }: ForAccount) =>
    words(
      'none',
      text(
        `Feishu refused a card for the account “${account}”: this month’s quota of API calls is spent.`,
        `飞书拒绝了账号“${account}”的卡片：本月的 API 调用额度已用完。`,
      ),
      text(
        'Wait for the 1st of next month, or move to a larger Feishu plan.',
        '请等到下月 1 日，或升级飞书套餐。',
      ),
    ),
  'quota-low': () =>
    words(
      'none',
      text(
        'This month’s calls are near or past the quota of Feishu’s free plan. Once it is spent, Feishu refuses every reply.',
        '本月的调用次数已接近或超过飞书免费版的额度。额度用完后，飞书会拒绝所有回复。',
      ),
      text(
        'Set a monthly budget below the quota, if there is none. If use stays this high, move to a paid plan. If you have one already, answer No to “Is your Feishu plan the free one?” in the overview, or run “feishu-patch usage --plan paid”.',
        '如果还没有预算，请设置一个低于额度的每月预算；用量仍然这么高，就需要改用付费版。如果已经是付费版，请在概览的“你用的是飞书免费版吗？”中选“否”，或运行 feishu-patch usage --plan paid。',
      ),
    ),
  'feishu-refused': ({ account, errorCode }: ForAccount & { errorCode: number }) =>
    words(
      'copy-report',
      text(
        `Feishu last refused a card for the account “${account}” with error ${errorCode}.`,
        `飞书最近一次拒绝了账号“${account}”的卡片，错误码 ${errorCode}。`,
      ),
      text(
        'Send another message. If it happens again, send the report to the maintainers.',
        '请再发一条消息试试。如果仍然如此，请把报告发给维护者。',
      ),
    ),
};
