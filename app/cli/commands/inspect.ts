// The commands that look at one install more closely. None of them writes.
import type { Invocation, Reply } from '../invocation';
import { t } from '../language';
import { errorLabel, noteLines, toNote, warningLabel } from '../outcome';
import { print, printTable, warn, type Piece } from '../terminal';

const timeOf = (at: number) => new Date(at).toLocaleString('sv');

export async function backups(run: Invocation): Promise<Reply> {
  const install = await run.one();
  const found = await run.valueFor(install, run.manager.backups({ id: install.id }));
  const rows = found.map(({ name, at, kind, version }) => [
    name,
    timeOf(at),
    `${kind.replace('-', ' ')} ${version ?? ''}`,
  ]);
  return {
    json: { bundle: install.bundle, backups: found },
    show: () =>
      rows.length > 0
        ? printTable(rows)
        : print(t('There are no backups yet. Each write makes one.', '还没有备份。每次写入都会先备份。')),
  };
}

export async function diff(run: Invocation): Promise<Reply> {
  const install = await run.one();
  const preview = await run.valueFor(
    install,
    run.manager.preview({ id: install.id, packId: run.options.pack }),
  );
  return {
    json: { bundle: install.bundle, ...preview },
    // Written as it is: `patch` must get every byte.
    show: () =>
      preview.diff
        ? process.stdout.write(preview.diff)
        : warn(t('Already patched: install would change nothing.', '已经装好：install 不会做任何更改。')),
  };
}

export async function activity(run: Invocation): Promise<Reply> {
  const install = await run.oneStateDir();
  const entries = await run.valueFor(install, run.manager.activity({ id: install.id }));
  const rows = entries.map(({ at, action, outcome, before, after }) => [
    timeOf(at),
    action,
    outcome,
    [before, after].flatMap((hash) => hash?.slice(0, 12) ?? []).join(' -> '),
  ]);
  return {
    json: { activity: entries },
    show: () =>
      rows.length > 0 ? printTable(rows) : print(t('Nothing has been written yet.', '还没有任何记录。')),
  };
}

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

export async function doctor(run: Invocation): Promise<Reply> {
  const cases = await Promise.all(
    (await run.candidates()).map(async (install) => {
      const { findings, report, connection } = await run.valueFor(
        install,
        run.manager.doctor({ id: install.id }),
      );
      const notes = findings.map(({ severity, ...advice }) => ({
        ...toNote(advice, run.where(install)),
        severity,
        bundle: install.bundle,
      }));
      return { install, notes, report, connection };
    }),
  );
  const findings = cases.flatMap(({ notes }) => notes);
  return {
    json: {
      healthy: findings.every(({ severity, code }) => severity !== 'error' && !CANNOT_TELL.includes(code)),
      connection: cases.find(({ connection }) => connection !== 'connected')?.connection ?? 'connected',
      findings,
      report: cases.map(({ report }) => report).join('\n\n'),
    },
    show() {
      for (const { install, notes, report, connection } of cases) {
        print(['bold', install.profile], `  @openclaw/feishu ${install.version}  ${install.status}`);
        for (const note of notes)
          print(...noteLines(note.severity === 'error' ? errorLabel() : warningLabel(), note));
        if (notes.length === 0) print(allClear(connection === 'connected'));
        print(t('\nReport, safe to paste:\n', '\n报告（可放心转发）：\n'), ['dim', report], '\n');
      }
    },
  };
}
