import type { Problem } from '../../app/manager/api';
import { ProblemNotice } from './AdviceNotice';

/** In a dialog the way on is the dialog's own button, so only something to copy gets another. */
export function DialogProblem({ problem }: { problem: Problem | null | undefined }) {
  if (!problem) return null;
  return (
    <ProblemNotice problem={problem.action.startsWith('copy-') ? problem : { ...problem, action: 'none' }} />
  );
}
