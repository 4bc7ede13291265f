import { titleOf, type Invocation, type CommandOutput } from '../invocation';
import { doctorJson, fixesJson, type Attempt } from '../json';
import { translate, t } from '../language';
import { EXIT, usageError, noteLines, ownCommand, SEVERITY_LABELS, toNote, unwrap } from '../outcome';
import { print, type Segment } from '../terminal';
import { fixAll, undoLast } from './fix';

/** With these findings the bot's health is unknown, so it is not reported as healthy. */
const INCONCLUSIVE_CODES = ['no-answer', 'another-gateway'];

const allClear = (isConnected: boolean): Segment =>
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
  targetArgs: string[];
}

/** The copies in use, and the bots that have none. */
async function subjectsOf(run: Invocation): Promise<Subject[]> {
  const { bots, installs } = await run.scan();
  const withoutPlugin = bots.filter(({ installId }) => !installId);
  // With no copy to look at, `candidates` fails and says where we looked. Only a fix can then do more.
  const needsCopies =
    !run.options.fix || withoutPlugin.length === 0 || installs.some(({ active }) => active !== false);
  return [
    ...(needsCopies ? await run.candidates() : []).map((install) => ({
      ...install,
      title: `${titleOf(run.botOf(install))}  @openclaw/feishu ${install.version}  ${install.status}`,
      targetArgs: run.targetArgs(install),
    })),
    ...withoutPlugin.map(({ id }) => ({
      id,
      botId: id,
      title: titleOf(run.botOf({ botId: id })),
      bundle: null,
      targetArgs: run.argsNaming({ botId: id }),
    })),
  ];
}

async function diagnose(run: Invocation, { id, title, bundle, targetArgs }: Subject) {
  const { findings, report, connection } = await unwrap(run.manager.doctor({ id }), targetArgs);
  const notes = findings.map(({ severity, ...advice }) => ({
    ...toNote(advice, targetArgs),
    severity,
    bundle,
    plugin: advice.subject.plugin,
    // Suggest our command, which asks for consent first. OpenClaw's own does not.
    ...(severity === 'note' &&
      advice.fix && { command: ownCommand('doctor', '--fix', '--only', advice.code, ...targetArgs) }),
    fix: advice.fix && {
      effect: translate(advice.fix.effect),
      caution: advice.fix.caution && translate(advice.fix.caution),
    },
  }));
  return { title, notes, report, connection };
}

export async function doctor(run: Invocation): Promise<CommandOutput> {
  if (run.options.only && !run.options.fix)
    throw usageError(t('--only needs --fix.', '--only 需要与 --fix 一起使用。'));
  if (run.options.undo) return undoLast(run);
  const subjects = await subjectsOf(run);
  const fixes: Attempt[] = [];
  const bots = new Map(subjects.map(({ botId, targetArgs }) => [botId, targetArgs]));
  for (const [botId, targetArgs] of run.options.fix ? bots : [])
    fixes.push(...(await fixAll(run, botId, targetArgs)));
  // A reinstall may have brought another copy.
  const isFixed = fixes.some(({ made }) => made);
  const diagnoses = await Promise.all(
    subjects.map((subject) => diagnose(run, isFixed ? { ...subject, id: subject.botId } : subject)),
  );
  const findings = diagnoses.flatMap(({ notes }) => notes);
  return {
    json: {
      ...doctorJson({
        healthy: findings.every(
          ({ severity, code }) => severity !== 'error' && !INCONCLUSIVE_CODES.includes(code),
        ),
        connection: diagnoses.find(({ connection }) => connection !== 'connected')?.connection ?? 'connected',
        findings,
        report: diagnoses.map(({ report }) => report).join('\n\n'),
      }),
      ...(run.options.fix && fixesJson(fixes)),
    },
    show() {
      for (const { title, notes, report, connection } of diagnoses) {
        print(['bold', title]);
        if (notes.every(({ severity }) => severity === 'note')) print(allClear(connection === 'connected'));
        for (const note of notes) print(...noteLines(SEVERITY_LABELS[note.severity](), note));
        print(t('\nReport, safe to paste:\n', '\n报告（可放心转发）：\n'), ['dim', report], '\n');
      }
      if (!run.options.fix && findings.some(({ fix, severity }) => fix && severity !== 'note'))
        print(t('To mend what can be mended from here:', '修复可以从这里修复的问题：'), '\n  ', [
          'bold',
          ownCommand('doctor', '--fix', ...run.scopeArgs),
        ]);
    },
    exitCode: fixes.every(({ made }) => made) ? EXIT.done : EXIT.failed,
  };
}
