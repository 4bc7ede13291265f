// The month's outlook and the causes of missed replies in words, for the window and the CLI alike. Safe in a browser.
import type { MissReason } from '../../patches/card/contract/usage';
import { FREE_QUOTA } from '../common/quota';
import { text } from '../common/text';
import { formatNumber } from '../common/typed-number';
import type { Miss, Text, Usage } from './api';

/** `day` is by the bot's calendar, so this computer's time zone must not shift it. */
export function formatDay(day: string): Text {
  const format = (locale: string) =>
    new Date(day).toLocaleDateString(locale, { month: 'short', day: 'numeric', timeZone: 'UTC' });
  return text(format('en'), format('zh-CN'));
}

const QUOTA = text(
  `the free plan’s quota of ${formatNumber(FREE_QUOTA)}`,
  `免费版的 ${formatNumber(FREE_QUOTA)} 次额度`,
);
const budgetOf = (calls: number) =>
  text(`the budget of ${formatNumber(calls)}`, `每月 ${formatNumber(calls)} 次的预算`);

function runsOut(limit: Text, on: string, today: string): Text {
  const day = formatDay(on);
  return on <= today
    ? text(`Use reached ${limit.en} on ${day.en}.`, `${limit.zh}已于 ${day.zh}用完。`)
    : text(`At this rate, ${limit.en} runs out on ${day.en}.`, `照此速度，${limit.zh}将于 ${day.zh}用完。`);
}

/** The budget or the quota, whichever is lower. */
export function nearestLimit({
  budget,
  plan,
}: Usage): { kind: 'quota' | 'budget'; calls: number } | undefined {
  if (plan !== 'paid' && (budget === 0 || budget > FREE_QUOTA)) return { kind: 'quota', calls: FREE_QUOTA };
  return budget > 0 ? { kind: 'budget', calls: budget } : undefined;
}

function lasts(usage: Usage): Text {
  if (usage.total.calls === 0) return text('No calls have been counted this month.', '本月还没有用量。');
  const calls = formatNumber(usage.projectedCalls);
  const nearest = nearestLimit(usage);
  const limit = nearest && (nearest.kind === 'quota' ? QUOTA : budgetOf(nearest.calls));
  return text(
    `At this rate the month ends on about ${calls} calls${limit ? `, within ${limit.en}` : ''}.`,
    `照此速度，本月约调用 ${calls} 次${limit ? `，不会超出${limit.zh}` : ''}。`,
  );
}

const SPENT = text(
  'This month Feishu has said that the company’s quota is spent.',
  '本月飞书已提示企业的调用额度用完。',
);
const ECONOMY = text('Replies now take the economy pace.', '目前回复已改用省额度节奏。');

/**
 * The quota comes first: a spent budget only slows the card, but with a spent quota Feishu refuses every reply.
 * Other apps share the quota, so Feishu's refusal counts for more than our own sum. `isRefused` adds a test's.
 */
export function outlookOf(usage: Usage, isRefused = false): { isWarning: boolean; remarks: Text[] } {
  const { today, total, budget, budgetRunsOutOn, quotaRunsOutOn, isAheadOfBudget } = usage;
  const isSpent = isRefused || total.misses.some(({ reason }) => reason === 'quota');
  const warnings = [
    isSpent ? SPENT : quotaRunsOutOn && runsOut(QUOTA, quotaRunsOutOn, today),
    budgetRunsOutOn && runsOut(budgetOf(budget), budgetRunsOutOn, today),
  ].flatMap((warning) => warning || []);
  const isWarning = warnings.length > 0;
  return {
    isWarning,
    remarks: [...(isWarning ? warnings : [lasts(usage)]), ...(isAheadOfBudget ? [ECONOMY] : [])],
  };
}

export const MISS_RESULTS: Record<Miss['result'], Text> = {
  fallback: text('Sent without the card', '未使用卡片'),
  failed: text('Not delivered whole', '未完整送达'),
  skipped: text('Left to the plugin', '交由插件处理'),
};

const REASONS: Record<MissReason, Text> = {
  scope: text('The Feishu app lacks a scope', '飞书应用缺少权限'),
  denied: text(
    'Feishu refused the app, or its writing to that chat',
    '飞书拒绝了该应用，或不允许它在该会话发言',
  ),
  quota: text('The month’s quota was spent', '本月额度已用完'),
  audit: text('The text did not pass Feishu’s content check', '内容未通过飞书的审核'),
  token: text('Feishu did not accept the app’s sign-in', '飞书不接受应用的凭证'),
  'no-answer': text('Feishu did not answer, or was busy', '飞书没有响应或正忙'),
  rejected: text('Feishu refused it', '飞书拒绝了请求'),
  expired: text('It could not be sent for 24 hours', '24 小时内一直未能发出'),
  unsaved: text('It was lost in a restart, with no room to save it', '没有空间保存，重启后丢失'),
  unreadable: text('Its saved copy could not be read', '保存的副本无法读取'),
  discarded: text('It was still waiting when the card was taken off', '移除卡片时仍未发出'),
  dismissed: text('The card had been rolled back', '卡片已回滚'),
  muted: text('The chat had been muted', '会话已被静音'),
  'not-streaming': text('Streaming is off, or another bot asked', '流式回复已关闭，或提问者是另一个机器人'),
  'rewriting-hook': text('Another plugin rewrites the bot’s messages', '另一个插件会改写机器人的消息'),
  'message-tool': text('The bot is set to reply through its message tool', '机器人被设为通过消息工具回复'),
  'unknown-delivery': text(
    'The plugin replies in a way that the card does not know',
    '卡片不支持插件的回复方式',
  ),
  'cannot-check': text('The card could not check that it may show', '卡片无法确认是否可以显示'),
  unknown: text('The cause was not recorded', '未记录原因'),
};

export function missReason({ reason, code }: Pick<Miss, 'reason' | 'code'>): Text {
  const { en, zh } = REASONS[reason];
  return code === undefined ? { en, zh } : text(`${en} (code ${code})`, `${zh}（错误码 ${code}）`);
}
