// How an operation ended, for as long as the scan has its outcome.
import { X } from 'lucide-react';
import type { Install, Operation } from '../../app/manager/api';
import { operationWords } from '../../app/manager/operation-words';
import { AdviceNotice, ProblemNotice } from '../advice/AdviceNotice';
import { UNDO, UndoFixButton } from '../fixes/FixButton';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { runOperation, repeat, controlOperation } from '../state/operations';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import { ASK_AGAIN, discardedWords } from './discarded';
import { RemovalResult } from './RemovalResult';
import { Steps } from './Steps';

/** The foot of the status box: what was done, its steps, and the way back. */
export function OutcomeLine({ operation }: { operation: Operation }) {
  const t = useText();
  const { kind, botId, outcome, begun } = operation;
  if (!outcome || kind === 'remove' || (outcome.problem && begun.length === 0)) return null;
  const isDone = !outcome.problem && (kind !== 'restart' || begun.includes('health'));
  // An install is undone by Roll back, which stands above.
  const undo = kind === 'rollback' || kind === 'restore' ? outcome.undo : undefined;
  return (
    <Steps operation={operation} title={isDone ? t(operationWords(operation).done) : undefined}>
      {undo && (
        <Button onClick={() => void runOperation('rollback', { ...undo, undo: true })}>{t(UNDO)}</Button>
      )}
      {botId && outcome.fix && <UndoFixButton id={botId} fix={outcome.fix} />}
      {isDone && !outcome.advice && (
        <Button
          look="quiet"
          icon={X}
          label={t(COMMON.dismiss)}
          onClick={() => void controlOperation(operation, 'dismiss')}
        />
      )}
    </Steps>
  );
}

/** What went wrong, or is left to do. */
export function OutcomeNotices({ operation, install }: { operation: Operation; install?: Install }) {
  const t = useText();
  const { problem, advice, removal, discarded = 0 } = operation.outcome ?? {};
  const shared = {
    install,
    place: 'outcome' as const,
    again: (consent: boolean) => void repeat(operation, consent, install),
    onDismiss: () => void controlOperation(operation, 'dismiss'),
  };
  if (problem) return <ProblemNotice problem={problem} {...shared} />;
  if (removal) return <RemovalResult removal={removal} isOfAll={operation.botId === null} {...shared} />;
  return (
    <>
      {discarded > 0 && (
        <Notice tone="warn" role="alert" title={t(discardedWords(discarded))}>
          {t(ASK_AGAIN)}
        </Notice>
      )}
      {advice && <AdviceNotice advice={advice} role="alert" {...shared} />}
    </>
  );
}
