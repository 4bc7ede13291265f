// One run of a command: its options, its manager, and which installs it is to act on.
import { join } from 'node:path';
import type { BotFacts, Install, Manager, Result, Scan } from '../manager/api';
import { installJson, scanJson, type PlacedBot } from './json';
import { translate, t } from './language';
import { managerFor, type ReachOptions } from './manager';
import { CommandError, unwrap, withDetail, type Note } from './outcome';
import { progressReporter } from './progress';
import { controlWaits } from './restart-wait';
import { hasTerminal } from './terminal';

/** The package's folder. Every built entry sits two folders below it. */
export const ROOT = join(__dirname, '..', '..');

export interface Options extends ReachOptions {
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
  plan?: 'free' | 'paid';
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
    ...warnings.map(({ what, detail, next, command }) =>
      [withDetail(translate(what), detail), translate(next), command].join(' ').trim(),
    ),
  ].join('\n');

/** Where there is no OpenClaw, installing a plugin would set up a second one beside the bot that was not found. */
export function noInstallNote({ searched }: Scan): Note {
  const message = t(
    'No @openclaw/feishu plugin in use was found.',
    '没有找到正在使用的 @openclaw/feishu 插件。',
  );
  const elsewhere = t(
    'If OpenClaw keeps its state elsewhere, name that folder with --state-dir.',
    '如果 OpenClaw 的状态文件夹在别处，请用 --state-dir 指定。',
  );
  if (!searched.some(({ outcome }) => outcome === 'no-plugin')) {
    const asOther = t(
      ' If another account runs it, use that account or root.',
      '如果它由其他账户运行，请改用该账户或 root。',
    );
    return { code: 'no-install', message, next: elsewhere + asOther };
  }
  const install = t(' If the plugin is not installed:', '如果尚未安装插件：');
  return {
    code: 'no-install',
    message,
    next: elsewhere + install,
    command: 'openclaw plugins install @openclaw/feishu',
  };
}

export const titleOf = ({ name, place }: PlacedBot): string => (place ? `${name} (${place.name})` : name);

const inArgs = (name: string | undefined) => (name === undefined ? [] : ['--in', name]);

export class Invocation {
  readonly manager: Manager;
  private scanResult?: Promise<Scan>;
  private isAmbiguous = false;
  private bots: PlacedBot[] = [];

  constructor(readonly options: Options) {
    const { json, now } = options;
    this.manager = managerFor(ROOT, options, this.isInteractive);
    controlWaits(this.manager, now);
    if (!json) this.manager.subscribe(progressReporter(now));
  }

  get isInteractive(): boolean {
    return !this.options.json && hasTerminal();
  }

  scan(): Promise<Scan> {
    return (this.scanResult ??= unwrap(this.manager.scan({})).then((scan) => {
      const placeOf = ({ id }: BotFacts) => scan.machines?.find((machine) => id.startsWith(`${machine.id}:`));
      this.bots = [...scan.bots, ...scan.unlistedBots].map((bot) => ({ ...bot, place: placeOf(bot) }));
      // The window's practice install must never be chosen as a command's target.
      const installs = scan.installs.filter((install) => !this.botOf(install).practice);
      this.isAmbiguous = installs.filter((install) => install.active !== false).length > 1;
      return { ...scan, installs, bots: scan.bots.filter((bot) => !bot.practice) };
    }));
  }

  /** For an install of this run's scan. */
  readonly botOf = ({ botId }: Pick<Install, 'botId'>): PlacedBot => {
    const bot = this.bots.find(({ id }) => id === botId);
    if (!bot) throw new Error(`The scan has no bot ${botId}`);
    return bot;
  };

  /** The arguments with which a later command would reach this install. */
  targetArgs(install: Install): string[] {
    const bot = this.botOf(install);
    return install.active && bot.stateDir
      ? this.botArgs(install)
      : [install.bundle, ...inArgs(bot.place?.name)];
  }

  /** The same for its bot, in a form that commands with no TARGET take too. */
  botArgs(install: Pick<Install, 'botId'>): string[] {
    return this.scopeArgs.length > 0 || this.isAmbiguous ? this.argsNaming(install) : [];
  }

  /** The arguments that reach this bot, whatever others there are. */
  argsNaming({ botId }: Pick<Install, 'botId'>): string[] {
    const { stateDir, place } = this.botOf({ botId });
    const namesakes = this.bots.filter((other) => other.place?.name === place?.name);
    const { target, stateDir: named } = this.options;
    const isAlone = place && namesakes.length === 1 && (target ?? named) === undefined;
    return [...inArgs(place?.name), ...(stateDir && !isAlone ? ['--state-dir', stateDir] : [])];
  }

  /** The TARGET, --in and --state-dir of this run. */
  get scopeArgs(): string[] {
    const { target, stateDir } = this.options;
    return [
      ...(target === undefined ? [] : [target]),
      ...inArgs(this.options.in),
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
      throw new CommandError(noInstallNote(scan), {
        ...scanJson(scan, this.botOf),
        report: searchReport(scan),
      });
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
    if (new Set(installs.map(this.botOf).map(({ stateDir, place }) => `${place?.id} ${stateDir}`)).size > 1)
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
      'Name one by its path, or with --state-dir or --in. install, rollback and remove also take --all.',
      '请用路径、--state-dir 或 --in 指定其中一份。install、rollback 和 remove 也可以加 --all。',
    ),
  };
  const printed = installs.map((install) => installJson(install, botOf(install)));
  const report = installs.map(
    (install) => `${titleOf(botOf(install))}  ${install.version}  ${install.status}\n  ${install.bundle}`,
  );
  return new CommandError(note, { installs: printed, report: report.join('\n') });
}
