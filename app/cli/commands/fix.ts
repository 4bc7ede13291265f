// doctor --fix and doctor --undo.
import type { Finding, Fix, FixOutcome, Result } from '../../manager/api';
import type { Invocation, CommandOutput } from '../invocation';
import { fixesJson, type Attempt } from '../json';
import { translate, t } from '../language';
import { noteLines, errorFor, toNote, unwrap, warningLabel } from '../outcome';
import { confirm, print, warn } from '../terminal';

function reportAttempt(
  run: Invocation,
  label: string,
  result: Result<FixOutcome>,
  targetArgs: string[],
  done: string,
): Attempt {
  if (!result.ok) {
    const failure = errorFor(result.problem, targetArgs);
    if (!run.options.json) {
      warn(['bold', label], '\n', ...noteLines(warningLabel(), failure.note));
      if (failure.extra.report) warn(['dim', failure.extra.report]);
    }
    return { fix: label, made: result.problem.code === 'fix-did-not-hold', error: failure.note };
  }
  const advice = result.value.advice && toNote(result.value.advice, targetArgs);
  if (!run.options.json) print(['green', done], ` ${label}`);
  if (!run.options.json && advice) warn(...noteLines(warningLabel(), advice));
  return { fix: label, made: true, advice };
}

export async function confirmFix(run: Invocation, { label, effect, caution }: Fix): Promise<boolean> {
  if (!caution || run.options.yes || !run.isInteractive) return Boolean(run.options.yes);
  warn(['bold', translate(label)], `\n${translate(effect)}\n${translate(caution)}`);
  return confirm(t(`${label.en}?`, `是否${label.zh}？`));
}

/** Rescans after each fix, because a fix can resolve another finding or reveal a new one. */
export async function fixAll(run: Invocation, id: string, targetArgs: string[]): Promise<Attempt[]> {
  const { only } = run.options;
  const isWanted = ({ code, severity }: Finding) => (only ? code === only : severity !== 'note');
  // Some findings show in a scan only once the doctor has looked.
  if (only) await unwrap(run.manager.doctor({ id }), targetArgs);
  const attempts = new Map<string, Attempt>();
  for (;;) {
    const { bots } = await unwrap(run.manager.scan({ bots: [id] }));
    const findings = bots.find((bot) => bot.id === id)?.situation.findings ?? [];
    const next = findings.filter(isWanted).find(({ fix }) => fix && !attempts.has(fix.id))?.fix;
    if (!next) return [...attempts.values()];
    const result = await run.manager.fix({ id, fixId: next.id, consent: await confirmFix(run, next) });
    attempts.set(
      next.id,
      reportAttempt(run, translate(next.label), result, targetArgs, t('Done:', '已完成：')),
    );
  }
}

export async function undoLast(run: Invocation): Promise<CommandOutput> {
  const install = await run.singleStateDir();
  const { botId: id } = install;
  const last = (await run.unwrapFor(install, run.manager.madeFixes({ id }))).find(({ canUndo }) => canUndo);
  if (!last)
    return {
      json: fixesJson([]),
      show: () => print(t('There is no fix to undo.', '没有可撤销的修复。')),
    };
  const result = await run.manager.undoFix({ id, name: last.name });
  if (!result.ok) throw errorFor(result.problem, run.targetArgs(install));
  return {
    json: fixesJson([
      reportAttempt(run, translate(last.label), result, run.targetArgs(install), t('Undone:', '已撤销：')),
    ]),
    show() {},
  };
}
