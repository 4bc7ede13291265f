import { sentences, text } from '../../app/common/text';
import type { Bot, Install, Text, Usage } from '../../app/manager/api';
import { ProblemNotice } from '../advice/AdviceNotice';
import { SaveBar } from '../card-settings/SaveBar';
import { Setting } from '../card-settings/Setting';
import { useText } from '../language/text';
import { useCardSettings } from '../state/card-settings';
import { useReply } from '../state/manager';
import { Notice } from '../ui/Notice';
import type { Tone } from '../ui/tone';
import { formatDay, formatCount } from './format';
import { MonthChart } from './MonthChart';
import './Usage.css';

const WORDS = {
  calls: text('Feishu calls this month', '本月飞书调用次数'),
  turns: text('Replies', '回复次数'),
  each: text('Calls a reply', '平均每次回复'),
  fallbacks: text('Sent without the card', '未使用卡片'),
  failures: text('Not delivered whole', '未完整送达'),
  nothing: text('Nothing has been counted this month.', '本月还没有用量。'),
  needsUpdate: text('Counting begins with the update.', '更新卡片后才会开始统计。'),
  economy: text('Replies now take the economy pace.', '目前回复已改用省额度节奏。'),
  shared: (quota: string) =>
    text(
      `Only the card’s calls are counted here. Feishu’s free plan gives your whole company ${quota} a month, which other apps and the plugin’s own calls share, so it can run out sooner. A paid plan has more.`,
      `这里只统计卡片的调用。飞书免费版每月 ${quota} 次的额度由整个企业共用，其他应用和插件自身的调用也会占用，因此可能更早用完。付费版额度更高。`,
    ),
};

function forecastOf({ total, budget, freeQuota, projectedCalls, runsOutOn, today }: Usage): [Tone, Text] {
  if (total.calls === 0) return ['neutral', WORDS.nothing];
  const limit = budget
    ? text(`the budget of ${formatCount(budget)}`, `${formatCount(budget)} 次的预算`)
    : text(`the free plan’s ${formatCount(freeQuota)}`, `免费版的 ${formatCount(freeQuota)} 次额度`);
  if (runsOutOn === null) {
    const calls = formatCount(projectedCalls);
    return [
      'good',
      text(
        `At this rate the month ends on about ${calls} calls, within ${limit.en}.`,
        `照此速度，本月约调用 ${calls} 次，不会超出 ${limit.zh}。`,
      ),
    ];
  }
  const day = formatDay(runsOutOn);
  return [
    'warn',
    runsOutOn <= today
      ? text(`Use reached ${limit.en} on ${day.en}.`, `${limit.zh}已于 ${day.zh}用完。`)
      : text(`At this rate, ${limit.en} runs out on ${day.en}.`, `照此速度，${limit.zh}将于 ${day.zh}用完。`),
  ];
}

function Totals({ total: { calls, turns, fallbacks, failures } }: Usage) {
  const t = useText();
  const totals = { calls, turns, each: turns && Math.round(calls / turns), fallbacks, failures };
  const shown = (Object.keys(totals) as (keyof typeof totals)[]).filter(
    (key) => key === 'calls' || totals[key] > 0,
  );
  return (
    <dl className="usage-totals">
      {shown.map((key) => (
        <div key={key}>
          <dt className="muted small">{t(WORDS[key])}</dt>
          <dd>{formatCount(totals[key])}</dd>
        </div>
      ))}
    </dl>
  );
}

export function UsageTab({ bot, install }: { bot: Bot; install: Install }) {
  const t = useText();
  const draft = useCardSettings(bot, ['pace', 'monthlyBudget']);
  const reply = useReply('usage', { id: bot.id }, install);
  if (!reply) return null;
  if (!reply.ok) return <ProblemNotice problem={reply.problem} install={install} />;
  const usage = reply.value;
  const [tone, forecast] = forecastOf(usage);
  const remarks = [
    ...(usage.isAheadOfBudget ? [WORDS.economy] : []),
    ...(install.status === 'outdated' && usage.total.calls === 0 ? [WORDS.needsUpdate] : []),
  ];
  return (
    <>
      <Notice tone={tone} title={t(sentences(forecast, ...remarks))}>
        {t(WORDS.shared(formatCount(usage.freeQuota)))}
      </Notice>
      <div className="usage">
        <div className="usage-month stack">
          <Totals {...usage} />
          <MonthChart usage={usage} />
        </div>
        {draft.saved && (
          <div className="stack">
            <Setting name="monthlyBudget" draft={draft} />
            <Setting name="pace" draft={draft} />
            <SaveBar draft={draft} install={install} />
          </div>
        )}
      </div>
      {draft.problem && <ProblemNotice problem={draft.problem} install={install} />}
    </>
  );
}
