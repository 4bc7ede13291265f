import { ChevronRight } from 'lucide-react';
import { text } from '../../app/common/text';
import { formatNumber } from '../../app/common/typed-number';
import { useText } from '../language/text';
import type { OutlinePart } from './outline';
import { wordsOf, type PartGroup } from './part-words';
import { lineCount, totalOf } from './summary';
import './PartList.css';

const WORDS = {
  licence: (name: string) => text(`${name} licence`, `${name} 许可证`),
  added: (count: number) => text(`${formatNumber(count)} added`, `添加 ${formatNumber(count)} 行`),
  removed: (count: number) => text(`${formatNumber(count)} removed`, `删除 ${formatNumber(count)} 行`),
};

/** A row for each part of the diff, which opens that part. */
export function PartList({ groups, onOpen }: { groups: PartGroup[]; onOpen: (id: string) => void }) {
  const t = useText();
  const onlyAdds = totalOf(groups.flatMap(({ parts }) => parts)).removed === 0;
  function countOf(parts: OutlinePart[]): string {
    const { added, removed } = totalOf(parts);
    if (onlyAdds) return t(lineCount(added));
    const counts = [added > 0 && WORDS.added(added), removed > 0 && WORDS.removed(removed)];
    return counts.flatMap((count) => (count ? t(count) : [])).join(' · ');
  }

  return groups.map(({ title, parts }) => (
    <section key={title.en} className="part-list" aria-label={t(title)}>
      <header>
        <h2 className="grow">{t(title)}</h2>
        <span className="part-count">{countOf(parts)}</span>
      </header>
      <ul>
        {parts.map((part) => {
          const { title, does } = wordsOf(part);
          return (
            <li key={part.id}>
              <button type="button" onClick={() => onOpen(part.id)}>
                <span className="grow">
                  <strong>{t(title)}</strong>{' '}
                  {part.licence && (
                    <span className="muted small">
                      {part.version} · {t(WORDS.licence(part.licence))}
                    </span>
                  )}
                  <span className="part-does muted small">{t(does)}</span>
                </span>
                <span className="part-count">{countOf([part])}</span>
                <ChevronRight aria-hidden />
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  ));
}
