// Formats advice and errors for the terminal, and gives each error its exit code.
import { formatCommand } from '../common/command';
import type { Action, Advice, Finding, Problem, Result } from '../manager/api';
import { translate, t } from './language';
import { warn, type Segment } from './terminal';

export const EXIT = { done: 0, failed: 1, usage: 2, noOriginal: 3 } as const;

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

/** Advice in the output's language. */
export interface Note {
  code: string;
  message: string;
  next: string;
  /** What to run as that next step. */
  command?: string;
}

let sshArgs: string[] = [];

/** Suggested commands repeat these arguments, or they would act on this computer instead of the server. */
export function setSshArgs(args: string[]): void {
  sshArgs = args;
}

export const ownCommand = (...words: string[]): string =>
  formatCommand(['feishu-patch', ...sshArgs, ...words], process.platform);

/** Our own command for an action. `targetArgs` holds the arguments that name the install. */
export function commandFor(action: Action, targetArgs: string[]): string | undefined {
  const name = COMMANDS[action];
  return name && ownCommand(name, ...targetArgs);
}

function consentHint({ code, action, command }: Advice): string {
  if (code === 'new-host-key' || code === 'changed-host-key')
    return t(' To trust a key, name it with --host-key.', '如要信任某个指纹，请用 --host-key 指定。');
  if (action !== 'consent') return '';
  return command
    ? t(' To go on with it, add --yes. To reinstall:', '如要直接继续，请加上 --yes。重新安装：')
    : t(' To go on, add --yes.', '如要继续，请加上 --yes。');
}

/** A terminal cannot fold a raw message away, so it follows our sentence as a quotation. */
export const withDetail = (message: string, detail: string | undefined): string =>
  detail ? message + t(` Technical detail: “${detail}”.`, `技术细节：“${detail}”。`) : message;

export function toNote(advice: Advice, targetArgs: string[] = []): Note {
  const { code, what, next, action, command, detail } = advice;
  return {
    code,
    message: withDetail(translate(what), detail),
    next: translate(next) + consentHint(advice),
    // `adopt` asks for the consent that an install of unknown bytes lacks.
    command: command ?? commandFor(code === 'unknown-build' ? 'adopt' : action, targetArgs),
  };
}

export function noteLines(label: Segment, { message, next, command }: Note): Segment[] {
  const segments: Segment[] = [label, ` ${message}\n  ${next}`];
  if (!command) return segments;
  if (process.platform === 'win32') segments.push(t(' In PowerShell:', '请在 PowerShell 中运行：'));
  return [...segments, '\n    ', ['bold', command]];
}

export const errorLabel = (): Segment => ['red', t('error:', '错误：')];
export const warningLabel = (): Segment => ['yellow', t('warning:', '警告：')];

export const SEVERITY_LABELS: Record<Finding['severity'], () => Segment> = {
  error: errorLabel,
  warning: warningLabel,
  note: () => ['bold', t('note:', '提示：')],
};

export const findingLines = (finding: Finding, targetArgs: string[]): Segment[] =>
  noteLines(SEVERITY_LABELS[finding.severity](), toNote(finding, targetArgs));

/** Ends a command. `extra` goes into the JSON beside the error. */
export class CommandError extends Error {
  constructor(
    readonly note: Note,
    readonly extra: { changed?: boolean; report?: string; [field: string]: unknown } = {},
  ) {
    super(note.message);
  }

  get exitCode(): number {
    if (this.note.code === 'usage') return EXIT.usage;
    if (this.note.code === 'no-original') return EXIT.noOriginal;
    return EXIT.failed;
  }

  show(): void {
    const { changed, report } = this.extra;
    const effect = changed
      ? t('The plugin’s file was changed.', '插件文件已被更改。')
      : t('Nothing was changed.', '没有做任何更改。');
    const isSelfExplanatory = this.note.code === 'rolled-back' || this.note.code === 'connection-lost';
    const message = isSelfExplanatory ? this.note.message : `${this.note.message} ${effect}`;
    warn(...noteLines(errorLabel(), { ...this.note, message }));
    if (report && !message.includes(report)) warn('\n', ['dim', report]);
  }
}

export const usageError = (message: string): CommandError =>
  new CommandError({
    code: 'usage',
    message,
    next: t('See the commands and their options:', '查看命令及其选项：'),
    command: 'feishu-patch --help',
  });

export const errorFor = ({ changed, report, ...advice }: Problem, targetArgs: string[] = []): CommandError =>
  // After a lost connection it is not known whether the file changed.
  new CommandError(toNote(advice, targetArgs), {
    changed: advice.code === 'connection-lost' ? undefined : changed,
    report,
  });

export async function unwrap<T>(
  result: Result<T> | Promise<Result<T>>,
  targetArgs: string[] = [],
): Promise<T> {
  const settled = await result;
  if (settled.ok) return settled.value;
  throw errorFor(settled.problem, targetArgs);
}
