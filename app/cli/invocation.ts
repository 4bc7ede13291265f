// One run of a command: its options, its manager, and which installs it is to act on.
import { join } from 'node:path';
import { createManager, currentActor } from '../manager';
import type { BotFacts, Install, Manager, Result, Scan } from '../manager/api';
import { isScheduledRun } from '../schedule/launcher';
import { installJson, scanJson } from './json';
import { translate, t } from './language';
import { CommandError, unwrap, type Note } from './outcome';
import { progressReporter } from './progress';
import { controlWaits } from './restart-wait';
import { managerOverSsh } from './ssh';
import type { SshOptions } from './ssh-options';
import { hasTerminal } from './terminal';

/** The package's folder. Every built entry sits two folders below it. */
export const ROOT = join(__dirname, '..', '..');

export interface Options extends SshOptions {
  target?: string;
  stateDir?: string;
  json?: boolean;
  all?: boolean;
  dryRun?: boolean;
  restart?: boolean;
  now?: boolean;
  yes?: boolean;
  backup?: string;
  pack?: string;
  account?: string;
  to?: string;
  people?: boolean;
  tell?: string;
  delete?: string;
  fix?: boolean;
  only?: string;
  undo?: boolean;
}

/** A command's result: `json` for --json, and `show` for the terminal. */
export interface CommandOutput {
  json: object;
  show(): void;
  exitCode?: number;
}

const OUTCOMES_ZH = { found: '已找到', 'no-plugin': '没有插件', missing: '不存在', unreadable: '无法读取' };

export const searchReport = ({ searched, lookAlikes, warnings }: Scan): string =>
  [
    t('Looked in:', '已查找：'),
    ...searched.map(
      ({ path, source, outcome }) =>
        `  ${path} (${source}): ${t(outcome.replace('-', ' '), OUTCOMES_ZH[outcome])}`,
    ),
    ...lookAlikes.map(
      ({ packageName, path, why }) =>
        t(`Found ${packageName} in ${path}. `, `在 ${path} 找到 ${packageName}。`) + translate(why),
    ),
    ...warnings.map(({ what, next, command }) =>
      [translate(what), translate(next), command].join(' ').trim(),
    ),
  ].join('\n');

export const noInstallNote = (): Note => ({
  code: 'no-install',
  message: t('No @openclaw/feishu plugin in use was found.', '没有找到正在使用的 @openclaw/feishu 插件。'),
  next: t(
    'If OpenClaw keeps its state elsewhere, name that folder with --state-dir. If the plugin is not installed:',
    '如果 OpenClaw 的状态文件夹在别处，请用 --state-dir 指定。如果尚未安装插件：',
  ),
  command: 'openclaw plugins install @openclaw/feishu',
});

export class Invocation {
  readonly manager: Manager;
  private scanResult?: Promise<Scan>;
  private isAmbiguous = false;
  private bots: BotFacts[] = [];

  constructor(readonly options: Options) {
    const { target, stateDir, json, now } = options;
    const scope = { target, stateDir };
    const actor = currentActor(isScheduledRun() ? 'schedule' : 'command');
    this.manager =
      managerOverSsh(ROOT, scope, options, this.isInteractive) ??
      createManager({ root: ROOT, ...scope, actor });
    controlWaits(this.manager, now);
    if (!json) this.manager.subscribe(progressReporter(now));
  }

  get isInteractive(): boolean {
    return !this.options.json && hasTerminal();
  }

  scan(): Promise<Scan> {
    return (this.scanResult ??= unwrap(this.manager.scan({})).then((scan) => {
      this.bots = [...scan.bots, ...scan.unlistedBots];
      // The window's practice install must never be chosen as a command's target.
      const installs = scan.installs.filter((install) => !this.botOf(install).practice);
      this.isAmbiguous = installs.filter((install) => install.active !== false).length > 1;
      return { ...scan, installs, bots: scan.bots.filter((bot) => !bot.practice) };
    }));
  }

  /** For an install of this run's scan. */
  readonly botOf = ({ botId }: Install): BotFacts => {
    const bot = this.bots.find(({ id }) => id === botId);
    if (!bot) throw new Error(`The scan has no bot ${botId}`);
    return bot;
  };

  /** The arguments with which a later command would reach this install. */
  targetArgs(install: Install): string[] {
    return install.active && this.botOf(install).stateDir ? this.botArgs(install) : [install.bundle];
  }

  /** The same for its bot, in a form that commands with no TARGET take too. */
  botArgs(install: Install): string[] {
    const { stateDir } = this.botOf(install);
    return stateDir && (this.scopeArgs.length > 0 || this.isAmbiguous) ? ['--state-dir', stateDir] : [];
  }

  /** The TARGET and --state-dir of this run. */
  get scopeArgs(): string[] {
    const { target, stateDir } = this.options;
    return [
      ...(target === undefined ? [] : [target]),
      ...(stateDir === undefined ? [] : ['--state-dir', stateDir]),
    ];
  }

  unwrapFor<T>(install: Install, result: Result<T> | Promise<Result<T>>): Promise<T> {
    return unwrap(result, this.targetArgs(install));
  }

  /** The copies that are, or may be, in use. One that the user named counts even if it is not. */
  async candidates(): Promise<[Install, ...Install[]]> {
    const scan = await this.scan();
    const isNamed = this.options.target !== undefined && scan.installs.length === 1;
    const [first, ...rest] = scan.installs.filter((install) => isNamed || install.active !== false);
    if (!first)
      throw new CommandError(noInstallNote(), { ...scanJson(scan, this.botOf), report: searchReport(scan) });
    return [first, ...rest];
  }

  async singleInstall(): Promise<Install> {
    const installs = await this.candidates();
    if (installs.length > 1) throw severalInstallsError(this, installs);
    return installs[0];
  }

  /** For commands that act on a state dir. Several copies in the same state dir are not ambiguous for those. */
  async singleStateDir(): Promise<Install> {
    const installs = await this.candidates();
    if (new Set(installs.map((install) => this.botOf(install).stateDir)).size > 1)
      throw severalInstallsError(this, installs);
    return installs[0];
  }
}

export function severalInstallsError({ botOf }: Invocation, installs: Install[]): CommandError {
  const note = {
    code: 'several-installs',
    message: t(
      `There are ${installs.length} copies of the plugin that may be in use.`,
      `有 ${installs.length} 份插件可能正在使用。`,
    ),
    next: t(
      'Name one by its path or with --state-dir. install, rollback and remove also take --all.',
      '请用路径或 --state-dir 指定其中一份。install、rollback 和 remove 也可以加 --all。',
    ),
  };
  const printed = installs.map((install) => installJson(install, botOf(install)));
  const report = printed.map(
    ({ profile, version, status, bundle }) => `${profile}  ${version}  ${status}\n  ${bundle}`,
  );
  return new CommandError(note, { installs: printed, report: report.join('\n') });
}
