// How advice and failures look, to a person, and the exit codes that go with them.
import { formatCommand } from '../common/command';
import type { Action, Advice, Finding, Problem, Result } from '../manager/api';
import { say, t } from './language';
import { warn, type Piece } from './terminal';

export const EXIT = { done: 0, failed: 1, usage: 2, noWayBack: 3 } as const;

const COMMANDS: Partial<Record<Action, string>> = {
  install: 'install',
  update: 'install',
  repair: 'repair',
  restart: 'restart',
  adopt: 'adopt',
  rollback: 'rollback',
  backups: 'backups',
  settings: 'settings',
  'test-feishu': 'test-card',
  rescan: 'status',
};

export interface Note {
  code: string;
  message: string;
  next: string;
  /** What to run as that next step. */
  command?: string;
}

let reach: string[] = [];

/** The options that lead to another machine, without which a command that we suggest would act on this one. */
export const reachWith = (options: string[]): void => void (reach = options);

export const ownCommand = (...words: string[]): string =>
  formatCommand(['feishu-patch', ...reach, ...words], process.platform);

/** Our own command for an action. `where` holds the arguments that name the install. */
export function commandFor(action: Action, where: string[]): string | undefined {
  const name = COMMANDS[action];
  return name && ownCommand(name, ...where);
}

function howToAgree({ code, action, command }: Advice): string {
  if (code === 'new-host-key' || code === 'changed-host-key')
    return t(' To trust a key, name it with --host-key.', '如要信任某个指纹，请用 --host-key 指定。');
  if (action !== 'consent') return '';
  return command
    ? t(' To go on with it, add --yes. To reinstall:', '如要直接继续，请加上 --yes。重新安装：')
    : t(' To go on, add --yes.', '如要继续，请加上 --yes。');
}

export function toNote(advice: Advice, where: string[] = []): Note {
  const { code, what, next, action, command } = advice;
  return {
    code,
    message: say(what),
    next: say(next) + howToAgree(advice),
    // `adopt` asks for the consent that an install of unknown bytes lacks.
    command: command ?? commandFor(code === 'unknown-build' ? 'adopt' : action, where),
  };
}

export const noteLines = (label: Piece, { message, next, command }: Note): Piece[] => [
  label,
  ` ${message}\n  ${next}`,
  ...(command
    ? [
        process.platform === 'win32' ? t(' In PowerShell:', '请在 PowerShell 中运行：') : '',
        '\n    ',
        ['bold', command] as Piece,
      ]
    : []),
];

export const errorLabel = (): Piece => ['red', t('error:', '错误：')];
export const warningLabel = (): Piece => ['yellow', t('warning:', '警告：')];

export const SEVERITY_LABELS: Record<Finding['severity'], () => Piece> = {
  error: errorLabel,
  warning: warningLabel,
  note: () => ['bold', t('note:', '提示：')],
};

export const findingLines = (finding: Finding, where: string[]): Piece[] =>
  noteLines(SEVERITY_LABELS[finding.severity](), toNote(finding, where));

/** Ends a command. `extra` goes into the JSON beside the error. */
export class Stop extends Error {
  constructor(
    readonly note: Note,
    readonly extra: { changed?: boolean; report?: string; [field: string]: unknown } = {},
  ) {
    super(note.message);
  }

  get exitCode(): number {
    return this.note.code === 'usage'
      ? EXIT.usage
      : this.note.code === 'no-original'
        ? EXIT.noWayBack
        : EXIT.failed;
  }

  show(): void {
    const { changed, report } = this.extra;
    const effect = changed
      ? t('The plugin’s file was changed.', '插件文件已被更改。')
      : t('Nothing was changed.', '没有做任何更改。');
    const saysItself = this.note.code === 'rolled-back' || this.note.code === 'connection-lost';
    const message = saysItself ? this.note.message : `${this.note.message} ${effect}`;
    warn(...noteLines(errorLabel(), { ...this.note, message }));
    if (report && !message.includes(report)) warn('\n', ['dim', report]);
  }
}

export const misuse = (message: string): Stop =>
  new Stop({
    code: 'usage',
    message,
    next: t('See the commands and their options:', '查看命令及其选项：'),
    command: 'feishu-patch --help',
  });

export const stopFor = ({ changed, report, ...advice }: Problem, where: string[] = []): Stop =>
  // What has become of an operation that was cut off is not known here.
  new Stop(toNote(advice, where), {
    changed: advice.code === 'connection-lost' ? undefined : changed,
    report,
  });

export async function valueOf<T>(result: Result<T> | Promise<Result<T>>, where: string[] = []): Promise<T> {
  const settled = await result;
  if (settled.ok) return settled.value;
  throw stopFor(settled.problem, where);
}
