// How people were served today and this month, with the cause of each reply that missed the card.
import { sumCounts, type DayCounts } from '../../patches/card/contract/usage';
import { text } from '../../app/common/text';
import { formatNumber } from '../../app/common/typed-number';
import type { Miss, Text, Usage } from '../../app/manager/api';
import { MISS_RESULTS, missReason } from '../../app/manager/usage-words';
import { useText } from '../language/text';
import type { Tone } from '../ui/tone';

const WORDS = {
  title: text('How people were served', '回复情况'),
  today: text('Today', '今天'),
  month: text('This month', '本月'),
  notCounting: text(
    'Replies are counted only while an up-to-date card is on.',
    '只有最新的卡片生效时才会统计回复。',
  ),
  replies: text('Replies', '回复'),
};

const TONES: Record<Miss['result'], Tone> = { fallback: 'warn', failed: 'bad', skipped: 'warn' };

const missesOf = ({ misses }: DayCounts, result: Miss['result']) =>
  misses.filter((miss) => miss.result === result);
const totalOf = (misses: Miss[]) => misses.reduce((sum, { count }) => sum + count, 0);
const repliesIn = (counts: DayCounts) => counts.turns + totalOf(missesOf(counts, 'skipped'));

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
          {formatNumber(count)}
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

export function Replies({
  usage: { month, today: day, total },
  isCounting,
}: {
  usage: Usage;
  isCounting: boolean;
}) {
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
          <Line name={WORDS.replies} counts={[today, total].map(repliesIn)} />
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
      {!isCounting && <p className="muted small">{t(WORDS.notCounting)}</p>}
    </div>
  );
}
