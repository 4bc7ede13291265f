import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { text } from '../../app/common/text';
import { useText } from '../language/text';
import { highlightLine } from './highlight';
import { DiffSearch } from './DiffSearch';
import { matchingLines, searchPattern, type DiffLine } from './lines';
import './DiffView.css';

const LINE_HEIGHT = 20;
const GUTTER_COLUMNS = 16;
const MARGIN_COLUMNS = 4;
const SIGNS = { added: '+', removed: '−', same: '', hunk: '' };
const LABEL = text('Diff', '差异');

interface LineProps {
  line: DiffLine;
  top: number;
  query: string;
  isCurrent: boolean;
}

const Line = memo(function Line({ line: { kind, text, before, after }, top, query, isCurrent }: LineProps) {
  return (
    <div className="diff-line" data-kind={kind} aria-current={isCurrent} style={{ top, height: LINE_HEIGHT }}>
      <span className="diff-gutter">
        <span>{before}</span>
        <span>{after}</span>
        <span>{SIGNS[kind]}</span>
      </span>
      <code>
        {highlightLine(text, query).map(({ text, colour, isMatch }, index) => {
          const Tag = isMatch ? 'mark' : 'span';
          return (
            <Tag key={index} data-colour={kind === 'hunk' ? 'comment' : colour}>
              {text}
            </Tag>
          );
        })}
      </code>
    </div>
  );
});

interface Props {
  lines: DiffLine[];
  /** For when the control that opened the diff has gone. */
  takesFocus?: boolean;
  /** The toolbar's start and end. */
  children: ReactNode;
  save: ReactNode;
}

/** Draws only the lines in view. */
export function DiffView({ lines, takesFocus, children, save }: Props) {
  const t = useText();
  const scroller = useRef<HTMLDivElement>(null);
  const [search, setSearch] = useState({ query: '', position: 0 });
  const { query } = search;
  const columns = useMemo(
    () => GUTTER_COLUMNS + MARGIN_COLUMNS + lines.reduce((most, { text }) => Math.max(most, text.length), 0),
    [lines],
  );
  const matches = useMemo(() => matchingLines(lines, query), [lines, query]);
  // Another part may have fewer matches.
  const position = search.position < matches.length ? search.position : 0;
  const current = matches[position];
  // eslint-disable-next-line react-hooks/incompatible-library -- Only a concern of the React Compiler, which is not used.
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 15,
  });
  useEffect(() => {
    if (takesFocus) scroller.current?.focus();
  }, [takesFocus]);
  useEffect(() => void scroller.current?.scrollTo(0, 0), [lines]);
  // Runs for each step of the search, so that Next also returns to an only match.
  useEffect(() => {
    const box = scroller.current;
    if (current === undefined || !box) return;
    list.scrollToIndex(current, { align: 'center' });
    const end =
      GUTTER_COLUMNS + lines[current]!.text.search(searchPattern(query)) + query.length + MARGIN_COLUMNS;
    box.scrollLeft = (end / columns) * box.scrollWidth - box.clientWidth;
  }, [list, lines, columns, current, query, search]);

  return (
    <div className="review-box diff">
      <div className="review-toolbar row">
        {children}
        <DiffSearch query={query} position={position} count={matches.length} onChange={setSearch} />
        {save}
      </div>
      <div ref={scroller} className="diff-lines" role="region" aria-label={t(LABEL)} tabIndex={0}>
        <div style={{ height: list.getTotalSize(), width: `${columns}ch` }}>
          {list.getVirtualItems().map(({ index, start }) => (
            <Line key={index} line={lines[index]!} top={start} query={query} isCurrent={index === current} />
          ))}
        </div>
      </div>
    </div>
  );
}
