import { text } from '../../app/common/text';
import type { Bot, Fix, MadeFix } from '../../app/manager/api';
import { useText } from '../language/text';
import { isRunning, runOperation } from '../state/operations';
import { openDialog } from '../state/store';
import { Button, type ButtonProps } from '../ui/Button';

export const UNDO = text('Undo', '撤销');

interface FixProps extends Pick<ButtonProps, 'look'> {
  bot: Bot;
  fix: Fix;
}

/** A fix with a caution asks first. */
export function FixButton({ bot: { id, operation }, fix, look }: FixProps) {
  const t = useText();
  return (
    <Button
      look={look}
      disabled={isRunning(operation)}
      onClick={() =>
        fix.caution ? openDialog({ type: 'fix', id, fix }) : void runOperation('fix', { id, fixId: fix.id })
      }
    >
      {t(fix.label)}
      {fix.caution && '…'}
    </Button>
  );
}

export function UndoFixButton({ id, fix, disabled }: { id: string; fix: MadeFix; disabled?: boolean }) {
  const t = useText();
  if (!fix.canUndo) return null;
  return (
    <Button
      aria-label={`${t(UNDO)}: ${t(fix.label)}`}
      disabled={disabled}
      onClick={() => void runOperation('undoFix', { id, name: fix.name })}
    >
      {t(UNDO)}
    </Button>
  );
}
