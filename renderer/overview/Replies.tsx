// How people were served today and this month, with the cause of each reply that missed the card.
import { sumCounts, type DayCounts } from '../../patches/card/contract/usage';
import { text } from '../../app/common/text';
import type { Miss, Text, Usage } from '../../app/manager/api';
import { formatCount, MISS_RESULTS, missReason } from '../../app/manager/usage-words';
import { useText } from '../language/text';
import type { Tone } from '../ui/tone';

const WORDS = {
  title: text('How people were served', '回复情况'),
  today: text('Today', '今天'),
  month: text('This month', '本月'),
  replies: text('Replies', '回复'),
};

const TONES: Record<Miss['result'], Tone> = { fallback: 'warn', failed: 'bad', skipped: 'warn' };

/** With those for which an earlier card recorded no cause. */
function missesOf({ misses, fallbacks, failures }: DayCounts, result: Miss['result']): Miss[] {
  const known = misses.filter((miss) => miss.result === result);
  const count = { fallback: fallbacks, failed: failures, skipped: 0 }[result] - totalOf(known);
  return count > 0 ? sumCounts([{ misses: [...known, { result, reason: 'unknown', count }] }]).misses : known;
}

const totalOf = (misses: Miss[]) => misses.reduce((sum, { count }) => sum + count, 0);

interface LineProps {
  name: Text;
  counts: number[];
  tone?: Tone;
  isCause?: boolean;
}

function Line({ name, counts, tone, isCause }: LineProps) {
  const t = useText();
  return (
    <tr className={isCause ? 'replies-cause muted small' : undefined}>
      <th scope="row">{t(name)}</th>
      {counts.map((count, index) => (
        <td key={index} data-tone={count > 0 ? tone : undefined}>
          {formatCount(count)}
        </td>
      ))}
    </tr>
  );
}

function Misses({ result, today, month }: { result: Miss['result']; today: Miss[]; month: Miss[] }) {
  // Most bots never leave a turn to the plugin, so that line would only puzzle.
  if (result === 'skipped' && month.length === 0) return null;
  const todayOf = ({ reason, code }: Miss) =>
    totalOf(today.filter((miss) => miss.reason === reason && miss.code === code));
  const causes = [...month].sort((a, b) => todayOf(b) - todayOf(a) || b.count - a.count);
  return (
    <>
      <Line name={MISS_RESULTS[result]} counts={[today, month].map(totalOf)} tone={TONES[result]} />
      {causes.map((miss, index) => (
        <Line key={index} isCause name={missReason(miss)} counts={[todayOf(miss), miss.count]} />
      ))}
    </>
  );
}

export function Replies({ usage: { month, today: day, total } }: { usage: Usage }) {
  const t = useText();
  const today = sumCounts(month.filter((counts) => counts.day === day));
  return (
    <div className="replies">
      <table>
        <thead>
          <tr className="muted small">
            <th scope="col">{t(WORDS.title)}</th>
            <th scope="col">{t(WORDS.today)}</th>
            <th scope="col">{t(WORDS.month)}</th>
          </tr>
        </thead>
        <tbody>
          <Line name={WORDS.replies} counts={[today.turns, total.turns]} />
          {(['fallback', 'failed', 'skipped'] as const).map((result) => (
            <Misses
              key={result}
              result={result}
              today={missesOf(today, result)}
              month={missesOf(total, result)}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}
