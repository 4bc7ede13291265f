import type { Invocation, Reply } from '../invocation';
import { doctorJson, fixesJson, type Attempt } from '../json';
import { say, t } from '../language';
import { EXIT, misuse, noteLines, ownCommand, SEVERITY_LABELS, toNote, valueOf } from '../outcome';
import { print, type Piece } from '../terminal';
import { fixAll, undoLast } from './fix';

/** A bot that should answer and does not is not called healthy. */
const CANNOT_TELL = ['no-answer', 'another-gateway'];

const allClear = (isConnected: boolean): Piece =>
  isConnected
    ? [
        'green',
        t('Nothing is wrong, and the bot is connected to Feishu.', '没有发现问题，机器人已连上飞书。'),
      ]
    : t(
        'Nothing is wrong that shows from here. We cannot tell whether the bot is connected to Feishu.',
        '从这里没有发现问题，但无法判断机器人是否已连上飞书。',
      );

interface Subject {
  id: string;
  botId: string;
  title: string;
  bundle: string | null;
  where: string[];
}

/** The copies in use, and the bots that have none. */
async function subjectsOf(run: Invocation): Promise<Subject[]> {
  const { bots, installs } = await run.scan();
  const without = bots.filter(({ installId }) => !installId);
  // With no copy to look at, `candidates` fails and says where we looked. Only a fix can then do more.
  const needsCopies =
    !run.options.fix || without.length === 0 || installs.some(({ active }) => active !== false);
  return [
    ...(needsCopies ? await run.candidates() : []).map((install) => ({
      ...install,
      title: `${run.botOf(install).name}  @openclaw/feishu ${install.version}  ${install.status}`,
      where: run.where(install),
    })),
    ...without.map(({ id, name, stateDir }) => ({
      id,
      botId: id,
      title: name,
      bundle: null,
      where: ['--state-dir', stateDir ?? ''],
    })),
  ];
}

async function examine(run: Invocation, { id, title, bundle, where }: Subject) {
  const { findings, report, connection } = await valueOf(run.manager.doctor({ id }), where);
  const notes = findings.map(({ severity, ...advice }) => ({
    ...toNote(advice, where),
    severity,
    bundle,
    plugin: advice.subject.plugin,
    // The command that makes a note's fix asks first, as OpenClaw's own does not.
    ...(severity === 'note' &&
      advice.fix && { command: ownCommand('doctor', '--fix', '--only', advice.code, ...where) }),
    fix: advice.fix && {
      effect: say(advice.fix.effect),
      caution: advice.fix.caution && say(advice.fix.caution),
    },
  }));
  return { title, notes, report, connection };
}

export async function doctor(run: Invocation): Promise<Reply> {
  if (run.options.only && !run.options.fix)
    throw misuse(t('--only needs --fix.', '--only 需要与 --fix 一起使用。'));
  if (run.options.undo) return undoLast(run);
  const subjects = await subjectsOf(run);
  const fixes: Attempt[] = [];
  const bots = new Map(subjects.map(({ botId, where }) => [botId, where]));
  for (const [botId, where] of run.options.fix ? bots : []) fixes.push(...(await fixAll(run, botId, where)));
  // A reinstall may have brought another copy.
  const isFixed = fixes.some(({ made }) => made);
  const cases = await Promise.all(
    subjects.map((subject) => examine(run, isFixed ? { ...subject, id: subject.botId } : subject)),
  );
  const findings = cases.flatMap(({ notes }) => notes);
  return {
    json: {
      ...doctorJson({
        healthy: findings.every(({ severity, code }) => severity !== 'error' && !CANNOT_TELL.includes(code)),
        connection: cases.find(({ connection }) => connection !== 'connected')?.connection ?? 'connected',
        findings,
        report: cases.map(({ report }) => report).join('\n\n'),
      }),
      ...(run.options.fix && fixesJson(fixes)),
    },
    show() {
      for (const { title, notes, report, connection } of cases) {
        print(['bold', title]);
        if (notes.every(({ severity }) => severity === 'note')) print(allClear(connection === 'connected'));
        for (const note of notes) print(...noteLines(SEVERITY_LABELS[note.severity](), note));
        print(t('\nReport, safe to paste:\n', '\n报告（可放心转发）：\n'), ['dim', report], '\n');
      }
      if (!run.options.fix && findings.some(({ fix, severity }) => fix && severity !== 'note'))
        print(t('To mend what can be mended from here:', '修复可以从这里修复的问题：'), '\n  ', [
          'bold',
          ownCommand('doctor', '--fix', ...run.scope),
        ]);
    },
    exitCode: fixes.every(({ made }) => made) ? EXIT.done : EXIT.failed,
  };
}
