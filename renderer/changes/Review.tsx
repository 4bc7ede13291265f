import { useMemo, useState, type ReactNode } from 'react';
import { text } from '../../app/common/text';
import type { Preview } from '../../app/manager/api';
import { useText } from '../language/text';
import { Choice } from '../ui/Choice';
import { DiffView } from './DiffView';
import { diffLines } from './lines';
import { linesOfPart, outlineOf } from './outline';
import { grouped, wordsOf } from './part-words';
import { PartList } from './PartList';
import { headline, note, type Subject } from './summary';
import './Review.css';

const WORDS = {
  view: text('View', '查看方式'),
  outline: text('Outline', '概要'),
  diff: text('Diff', '逐行差异'),
  part: text('Part', '部分'),
  allParts: text('All parts', '全部'),
};

const ALL_PARTS = '';

interface Props {
  preview: Preview;
  subject: Subject;
  file: string;
  /** The button that saves the diff. */
  save: ReactNode;
}

/** One diff: its outline, or its lines. */
export function Review({ preview: { diff, parts }, subject, file, save }: Props) {
  const t = useText();
  // Null while the outline shows.
  const [shown, setShown] = useState<{ partId: string; takesFocus?: boolean } | null>(null);
  const partId = shown?.partId ?? ALL_PARTS;
  const lines = useMemo(() => diffLines(diff), [diff]);
  const outline = useMemo(() => outlineOf(lines, parts), [lines, parts]);
  const shownLines = useMemo(
    () => (partId === ALL_PARTS ? lines : linesOfPart(lines, parts, partId)),
    [lines, parts, partId],
  );
  const groups = grouped(outline);

  return (
    <>
      <div className="review-summary">
        <strong>{t(headline(subject, outline))}</strong>
        <Choice
          hideLabel
          label={t(WORDS.view)}
          value={shown !== null}
          onChange={(showsLines) => setShown(showsLines ? { partId: ALL_PARTS } : null)}
          options={[
            { value: false, label: t(WORDS.outline) },
            { value: true, label: t(WORDS.diff) },
          ]}
        />
        <p className="muted small">{t(note(subject, outline))}</p>
      </div>
      {shown ? (
        <DiffView lines={shownLines} takesFocus={shown.takesFocus} save={save}>
          <select
            aria-label={t(WORDS.part)}
            value={partId}
            onChange={(event) => setShown({ partId: event.target.value })}
          >
            <option value={ALL_PARTS}>{t(WORDS.allParts)}</option>
            {groups
              .flatMap((group) => group.parts)
              .map((part) => (
                <option key={part.id} value={part.id}>
                  {t(wordsOf(part).title)}
                </option>
              ))}
          </select>
        </DiffView>
      ) : (
        <div className="review-box">
          <div className="review-toolbar row">
            <code className="grow clipped">{file}</code>
            {save}
          </div>
          <PartList groups={groups} onOpen={(id) => setShown({ partId: id, takesFocus: true })} />
        </div>
      )}
    </>
  );
}
