// Every problem and finding gets its words and its one action here, and nowhere else.
import { digText, errorMessage } from '../../common/read';
import { asRefusal } from '../../engine/refusal';
import type { Advice, Finding, Problem } from './problem';
import { TABLE, type TableCode } from './table';
import type { Wording } from './wording';

type Table = typeof TABLE;

/**
 * Details named `path`, `file`, `account` and `plugin` are the advice's subject. One named `detail` is a raw message
 * in English: no sentence quotes it, and it becomes the advice's detail and the problem's report.
 */
function lookUp(code: TableCode, details: unknown): Advice & Pick<Problem, 'report'> {
  const detail = digText(details, 'detail');
  return {
    code,
    subject: {
      file: digText(details, 'path') ?? digText(details, 'file'),
      account: digText(details, 'account'),
      plugin: digText(details, 'plugin'),
    },
    ...(TABLE[code] as (details: unknown) => Wording)(details),
    ...(detail && { detail, report: detail }),
  };
}

export const advise = <Code extends TableCode>(code: Code, ...[details]: Parameters<Table[Code]>): Advice =>
  lookUp(code, details);

export const error = (advice: Advice): Finding => ({ ...advice, severity: 'error' });
export const warning = (advice: Advice): Finding => ({ ...advice, severity: 'warning' });
export const note = (advice: Advice): Finding => ({ ...advice, severity: 'note' });

/** An expected failure, thrown inside the manager and returned as data at its edge. */
export class Failure extends Error {
  readonly problem: Problem;

  constructor(advice: Advice, extra: Partial<Problem> = {}) {
    super(advice.what.en);
    this.problem = { changed: false, ...advice, ...extra };
  }
}

export function toProblem(error: unknown): Problem {
  if (error instanceof Failure) return error.problem;
  const refusal = asRefusal(error);
  if (refusal) return { ...lookUp(refusal.reason.code, refusal.reason), changed: refusal.changed };
  const report = (error instanceof Error && error.stack) || String(error);
  return { ...advise('unexpected', { detail: errorMessage(error) }), changed: false, report };
}
