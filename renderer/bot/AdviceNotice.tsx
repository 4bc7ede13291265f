import { X } from 'lucide-react';
import type { Advice, Problem } from '../../app/manager/api';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { isCancellation } from '../operation/progress';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import type { Tone } from '../ui/tone';
import { ActionButton, type ActionProps } from './ActionButton';
import { CheckForUpdates } from './CheckForUpdates';

interface Props extends Pick<ActionProps, 'install' | 'again' | 'report' | 'onDismiss'> {
  advice: Advice;
  tone?: Tone;
  role?: 'alert';
}

/** What happened, what to do, and the one button that does it. */
export function AdviceNotice({ advice, tone = 'warn', role, ...context }: Props) {
  const t = useText();
  const { what, next, action, subject, command } = advice;
  const { onDismiss } = context;
  return (
    <Notice
      tone={tone}
      role={role}
      title={t(what)}
      actions={
        <>
          {advice.code === 'incompatible' && <CheckForUpdates />}
          {context.report && action !== 'copy-report' && (
            <ActionButton action="copy-report" report={context.report} />
          )}
          <ActionButton action={action} subject={subject} command={command} {...context} />
          {onDismiss && <Button look="quiet" icon={X} label={t(COMMON.dismiss)} onClick={onDismiss} />}
        </>
      }
    >
      {t(next)}
      {command && <pre>{command}</pre>}
    </Notice>
  );
}

export function ProblemNotice({ problem, ...rest }: { problem: Problem } & Omit<Props, 'advice'>) {
  const tone = isCancellation(problem) ? 'neutral' : problem.action === 'consent' ? 'warn' : 'bad';
  return <AdviceNotice advice={problem} report={problem.report} tone={tone} role="alert" {...rest} />;
}
