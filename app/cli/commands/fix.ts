// doctor --fix and doctor --undo.
import type { Finding, Fix, FixOutcome, Result } from '../../manager/api';
import type { Invocation, Reply } from '../invocation';
import { fixesJson, type Attempt } from '../json';
import { say, t } from '../language';
import { noteLines, stopFor, toNote, valueOf, warningLabel } from '../outcome';
import { confirm, print, warn } from '../terminal';

function settle(
  run: Invocation,
  label: string,
  result: Result<FixOutcome>,
  where: string[],
  done: string,
): Attempt {
  if (!result.ok) {
    const stop = stopFor(result.problem, where);
    if (!run.options.json) {
      warn(['bold', label], '\n', ...noteLines(warningLabel(), stop.note));
      if (stop.extra.report) warn(['dim', stop.extra.report]);
    }
    return { fix: label, made: result.problem.code === 'fix-did-not-hold', error: stop.note };
  }
  const advice = result.value.advice && toNote(result.value.advice, where);
  if (!run.options.json) print(['green', done], ` ${label}`);
  if (!run.options.json && advice) warn(...noteLines(warningLabel(), advice));
  return { fix: label, made: true, advice };
}

export async function isAgreed(run: Invocation, { label, effect, caution }: Fix): Promise<boolean> {
  if (!caution || run.options.yes || !run.mayAsk) return Boolean(run.options.yes);
  warn(['bold', say(label)], `\n${say(effect)}\n${say(caution)}`);
  return confirm(t(`${label.en}?`, `是否${label.zh}？`));
}

/** One at a time, looking again after each: a fix can end another cause, or uncover one. */
export async function fixAll(run: Invocation, id: string, where: string[]): Promise<Attempt[]> {
  const { only } = run.options;
  const isWanted = ({ code, severity }: Finding) => (only ? code === only : severity !== 'note');
  // Some findings show in a scan only once the doctor has looked.
  if (only) await valueOf(run.manager.doctor({ id }), where);
  const attempts = new Map<string, Attempt>();
  for (;;) {
    const { bots } = await valueOf(run.manager.scan({ bots: [id] }));
    const findings = bots.find((bot) => bot.id === id)?.situation.findings ?? [];
    const next = findings.filter(isWanted).find(({ fix }) => fix && !attempts.has(fix.id))?.fix;
    if (!next) return [...attempts.values()];
    const result = await run.manager.fix({ id, fixId: next.id, consent: await isAgreed(run, next) });
    attempts.set(next.id, settle(run, say(next.label), result, where, t('Done:', '已完成：')));
  }
}

export async function undoLast(run: Invocation): Promise<Reply> {
  const install = await run.oneStateDir();
  const { botId: id } = install;
  const last = (await run.valueFor(install, run.manager.madeFixes({ id }))).find(({ canUndo }) => canUndo);
  if (!last)
    return {
      json: fixesJson([]),
      show: () => print(t('There is no fix to undo.', '没有可撤销的修复。')),
    };
  const result = await run.manager.undoFix({ id, name: last.name });
  if (!result.ok) throw stopFor(result.problem, run.where(install));
  return {
    json: fixesJson([settle(run, say(last.label), result, run.where(install), t('Undone:', '已撤销：'))]),
    show() {},
  };
}
