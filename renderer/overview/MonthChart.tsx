// The month's calls as they add up, day by day, against the nearer limit. Days to come are drawn at this rate.
import { text } from '../../app/common/text';
import { formatNumber } from '../../app/common/typed-number';
import type { Usage } from '../../app/manager/api';
import { formatDay, nearestLimit } from '../../app/manager/usage-words';
import { useText } from '../language/text';

const WORDS = {
  title: text('The month’s calls so far, day by day', '本月逐日累计的调用次数'),
  budget: text('Budget', '预算'),
  quota: text('Free plan', '免费版额度'),
  soFar: text('So far', '累计'),
  ahead: text('At this rate', '预计'),
};

function runningTotals({ month, today, total, projectedCalls }: Usage) {
  const daysLeft = month.filter(({ day }) => day > today).length;
  let calls = 0;
  return month.map((counts) => {
    const isFuture = counts.day > today;
    calls += isFuture ? (projectedCalls - total.calls) / daysLeft : counts.calls;
    return { day: counts.day, calls: Math.round(calls), isFuture };
  });
}

export function MonthChart({ usage }: { usage: Usage }) {
  const t = useText();
  const days = runningTotals(usage);
  const { kind, calls: limit = 0 } = nearestLimit(usage) ?? {};
  const heightOf = (calls: number) => `${(calls / Math.max(1, limit, usage.projectedCalls)) * 100}%`;
  return (
    <figure className="month">
      <div className="month-plot" role="img" aria-label={t(WORDS.title)}>
        {days.map(({ day, calls, isFuture }) => (
          <div
            key={day}
            className="month-day"
            style={{ height: heightOf(calls) }}
            data-tone={kind && calls >= limit ? 'warn' : 'info'}
            data-ahead={isFuture}
            title={`${t(formatDay(day))} · ${t(isFuture ? WORDS.ahead : WORDS.soFar)} ${formatNumber(calls)}`}
          />
        ))}
        {kind && (
          <div className="month-limit small" style={{ bottom: heightOf(limit) }}>
            {t(WORDS[kind])} {formatNumber(limit)}
          </div>
        )}
      </div>
      <figcaption className="month-axis muted small">
        <span>{t(formatDay(days[0]?.day ?? usage.today))}</span>
        <span className="row">
          <i className="month-day" data-tone="info" /> {t(WORDS.soFar)}
          <i className="month-day" data-tone="info" data-ahead /> {t(WORDS.ahead)}
        </span>
        <span>{t(formatDay(days.at(-1)?.day ?? usage.today))}</span>
      </figcaption>
    </figure>
  );
}
