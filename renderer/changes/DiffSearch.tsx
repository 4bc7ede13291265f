import { ChevronDown, ChevronUp } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { text } from '../../app/common/text';
import { useText } from '../language/text';
import { Button } from '../ui/Button';

const WORDS = {
  search: text('Search', '搜索'),
  previous: text('Previous match', '上一处'),
  next: text('Next match', '下一处'),
  none: text('No match', '无结果'),
};

interface Search {
  query: string;
  /** Which of the matching lines is the current one. */
  position: number;
}

export function DiffSearch({
  query,
  position,
  count,
  onChange,
}: Search & { count: number; onChange: (search: Search) => void }) {
  const t = useText();
  const field = useRef<HTMLInputElement>(null);
  function move(by: number) {
    if (count > 0) onChange({ query, position: (position + by + count) % count });
  }

  // A browser's own search would see only the lines in view.
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (event.key !== 'f' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      field.current?.focus();
      field.current?.select();
    }
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);

  return (
    <div className="diff-search" role="search">
      <span className="muted small" role="status">
        {query && (count > 0 ? `${position + 1} / ${count}` : t(WORDS.none))}
      </span>
      <input
        ref={field}
        type="search"
        value={query}
        maxLength={200}
        aria-label={t(WORDS.search)}
        placeholder={t(WORDS.search)}
        onChange={(event) => onChange({ query: event.target.value, position: 0 })}
        onKeyDown={(event) => {
          // While Chinese is being typed, Enter belongs to the input method.
          if (event.key === 'Enter' && !event.nativeEvent.isComposing) move(event.shiftKey ? -1 : 1);
        }}
      />
      <Button
        repeats
        look="quiet"
        icon={ChevronUp}
        label={t(WORDS.previous)}
        disabled={count === 0}
        onClick={() => move(-1)}
      />
      <Button
        repeats
        look="quiet"
        icon={ChevronDown}
        label={t(WORDS.next)}
        disabled={count === 0}
        onClick={() => move(1)}
      />
    </div>
  );
}
