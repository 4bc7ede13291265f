import type { Problem } from '../../app/manager/api';
import { ProblemNotice } from './AdviceNotice';

/** A dialog has its own submit button, so the problem's action is shown only if it copies something. */
export function DialogProblem({ problem }: { problem: Problem | null | undefined }) {
  if (!problem) return null;
  return (
    <ProblemNotice
      place="dialog"
      problem={problem.action.startsWith('copy-') ? problem : { ...problem, action: 'none' }}
    />
  );
}
