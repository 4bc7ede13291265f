import { Check, X } from 'lucide-react';
import { useState } from 'react';
import { text } from '../../app/common/text';
import { actionWords, outcomeWords } from '../../app/manager/activity-words';
import type { Activity as Entry, Install, MadeFix } from '../../app/manager/api';
import { nameOfActor } from '../../app/manager/operation-words';
import { ProblemNotice } from '../advice/AdviceNotice';
import { UndoFixButton } from '../fixes/FixButton';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { useReply } from '../state/manager';
import { isRunning } from '../state/operations';
import { findBot, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Row, Section } from '../ui/Section';

const AT_A_TIME = 20;

const WORDS = {
  title: text('Activity', '操作记录'),
  none: text('Nothing has been changed yet.', '还没有做过任何改动。'),
  more: text('Show earlier', '显示更早的记录'),
};

interface RowProps {
  entry: Entry;
  botId: string;
  /** The fix that it made or undid. */
  fix: MadeFix | undefined;
}

function EntryRow({ entry, botId, fix }: RowProps) {
  const t = useText();
  const { action, at, before, after, outcome, by } = entry;
  const isBusy = useStore((state) => isRunning(findBot(state, botId)?.operation));
  const isDone = outcome === 'done';
  const hashes = before && after && before !== after ? `${before} → ${after}` : undefined;
  return (
    <Row
      icon={isDone ? <Check data-tone="good" aria-hidden /> : <X data-tone="bad" aria-hidden />}
      title={
        <span title={action}>
          {t(actionWords(entry))}
          {fix && ` · ${t(fix.label)}`}
        </span>
      }
      detail={!isDone && <span title={outcome}>{t(outcomeWords(entry))}</span>}
    >
      {fix && action === 'fix' && <UndoFixButton id={botId} fix={fix} disabled={isBusy} />}
      <span className="muted small" title={hashes}>
        {by && `${t(nameOfActor(by))} · `}
        <Time at={at} />
      </span>
    </Row>
  );
}

export function Activity({ install }: { install: Install }) {
  const t = useText();
  const [shown, setShown] = useState(AT_A_TIME);
  const reply = useReply('activity', { id: install.id }, install);
  const made = useReply('madeFixes', { id: install.id }, install);
  const fixes = made?.ok ? made.value : [];
  if (!reply) return null;
  if (!reply.ok) return <ProblemNotice problem={reply.problem} install={install} />;
  return (
    <Section title={t(WORDS.title)}>
      {reply.value.length === 0 && <li className="muted">{t(WORDS.none)}</li>}
      {reply.value.slice(0, shown).map((entry, index) => (
        <EntryRow
          key={index}
          entry={entry}
          botId={install.botId}
          fix={fixes.find(({ name }) => name === entry.fix)}
        />
      ))}
      {reply.value.length > shown && (
        <li>
          <Button onClick={() => setShown(shown + AT_A_TIME)}>{t(WORDS.more)}</Button>
        </li>
      )}
    </Section>
  );
}
