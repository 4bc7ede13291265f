// install, rollback, repair and restart.
import type { Install, RestartOutcome, Result, WriteOutcome } from '../../manager/api';
import { writeInSequence } from '../../manager/bulk-write';
import { titleOf, type Invocation, type CommandOutput } from '../invocation';
import { failureJson, installJson, restartJson, writeJson, writesJson } from '../json';
import { t } from '../language';
import { commandFor, noteLines, ownCommand, CommandError, errorFor, toNote, warningLabel } from '../outcome';
import { print, warn } from '../terminal';

/** Each with the command that it introduces. */
const firstInstallNotes = (): [note: string, ...args: string[]][] => [
  [
    t(
      `The card shows what the agent does, which a chat did not see before with verbose off. By default direct chats see
each tool's target and output, and groups see only tool names. To hide them everywhere:`,
      `卡片会显示智能体在做什么，而此前聊天中通常看不到这些。默认情况下，单聊中会显示每个工具的
操作对象和输出，群聊中只显示工具名称。如要在所有会话中隐藏：`,
    ),
    'settings',
    'toolDetail',
    'never',
  ],
  [
    t(
      'Each update of the plugin removes the card. To have it put back by itself:',
      '插件每次更新都会移除卡片。如要自动装回：',
    ),
    'watch',
    'on',
  ],
  [
    t(
      'If your Feishu plan is the free one, set a budget for its monthly quota:',
      '如果你用的是飞书免费版，请为每月额度设置预算：',
    ),
    'usage',
    '--plan',
    'free',
  ],
];

export function showRestart({ connection, advice }: RestartOutcome): void {
  if (connection === 'connected')
    print([
      'green',
      t(
        'The bot has loaded the plugin anew, and is connected to Feishu.',
        '机器人已重新加载插件，并已连上飞书。',
      ),
    ]);
  if (connection === 'unknown')
    print(
      t(
        'The bot has loaded the plugin anew. OpenClaw does not say whether it is connected to Feishu.',
        '机器人已重新加载插件。OpenClaw 没有告知它是否已连上飞书。',
      ),
    );
  if (advice) print(...noteLines(['yellow', t('note:', '提示：')], toNote(advice)));
}

export function showDiscarded(count: number): void {
  if (count === 0) return;
  const answers =
    count === 1
      ? 'One answer had not reached Feishu whole, and was'
      : `${count} answers had not reached Feishu whole, and were`;
  warn(
    warningLabel(),
    t(
      ` ${answers} deleted. Whoever is missing one has to ask again.`,
      `有 ${count} 条回复未能完整送达飞书，已被删除。没有收到回复的人需要重新提问。`,
    ),
  );
}

interface ResultLabels {
  done: string;
  dryRun: string;
  unchanged: string;
}

function showWrite(run: Invocation, previous: Install, outcome: WriteOutcome, labels: ResultLabels): void {
  const { changed, dryRun, before, after, backup, discarded, restart, install } = outcome;
  const subject = `${titleOf(run.botOf(install))} (${t('plugin', '插件')} ${install.version}): ${install.bundle}`;
  if (before === after) print(`${labels.unchanged} ${subject}`);
  else print(['green', dryRun ? labels.dryRun : labels.done], ` ${subject}\n  sha256  ${after}`);
  if (backup) print(`  ${t('backup', '备份  ')}  ${backup}`);
  showDiscarded(discarded);
  if (install.active === false)
    warn(warningLabel(), t(' OpenClaw does not load this copy.', 'OpenClaw 并未加载这份插件。'));
  else if (restart) showRestart(restart);
  else if (install.gateway === 'restart-needed' || (changed && install.patch && install.gateway !== 'live')) {
    const when =
      install.gateway === 'restart-needed'
        ? t('Restart the bot', '请重启机器人')
        : t('If the bot runs, restart it', '如果机器人正在运行，请重启它');
    print(t(`${when} for this to take effect:\n  `, `${when}，更改才会生效：\n  `), [
      'bold',
      commandFor('restart', run.targetArgs(install)) ?? '',
    ]);
  }
  if (changed && previous.firstInstall && install.patch?.by === 'us')
    for (const [note, ...args] of firstInstallNotes())
      print(`\n${note}\n  ${ownCommand(...args, ...run.botArgs(install))}`);
}

type Write = (install: Install) => Promise<Result<WriteOutcome>>;

const outputFor = (
  run: Invocation,
  previous: Install,
  outcome: WriteOutcome,
  labels: ResultLabels,
): CommandOutput => ({
  json: writeJson(outcome, run.botOf(previous)),
  show: () => showWrite(run, previous, outcome, labels),
});

async function writeOne(
  run: Invocation,
  install: Install,
  write: Write,
  labels: ResultLabels,
): Promise<CommandOutput> {
  return outputFor(run, install, await run.unwrapFor(install, write(install)), labels);
}

async function writeAll(
  run: Invocation,
  kind: 'install' | 'rollback',
  installs: Install[],
  write: Write,
  labels: ResultLabels,
): Promise<CommandOutput> {
  const results: (CommandOutput | CommandError)[] = [];
  const json: Parameters<typeof writesJson>[0] = [];
  for await (const [install, result] of writeInSequence(kind, installs, write)) {
    const output = result.ok
      ? outputFor(run, install, result.value, labels)
      : errorFor(result.problem, run.targetArgs(install));
    results.push(output);
    const bot = run.botOf(install);
    json.push(
      result.ok
        ? writeJson(result.value, bot)
        : {
            install: installJson(install, bot),
            ...failureJson(errorFor(result.problem, run.targetArgs(install))),
          },
    );
    if (!run.options.json) {
      if (!result.ok) warn(`${titleOf(run.botOf(install))}: ${install.bundle}`);
      output.show();
    }
  }
  const skipped = installs.slice(results.length).map((install) => installJson(install, run.botOf(install)));
  const failure = results.find((output) => output instanceof CommandError);
  return {
    json: writesJson(json, skipped, failure),
    show() {
      if (installs.length === 0) print(t('Nothing to do.', '无需操作。'));
      for (const { profile, bundle } of skipped)
        warn(
          t(
            `Not tried, after that failure: ${profile}: ${bundle}`,
            `因上述失败而未尝试：${profile}：${bundle}`,
          ),
        );
    },
    exitCode: failure?.exitCode,
  };
}

export async function install(run: Invocation): Promise<CommandOutput> {
  const { all, dryRun, restart, pack: patchId, yes: consent } = run.options;
  const write: Write = ({ id, sha256: seen }) =>
    run.manager.install({ id, seen, dryRun, restart, patchId, consent });
  const labels = {
    done: t('Patched', '已安装：'),
    dryRun: t('Would patch', '将会安装：'),
    unchanged: t('Already patched:', '已经装好：'),
  };
  return all
    ? writeAll(run, 'install', await run.candidates(), write, labels)
    : writeOne(run, await run.singleInstall(), write, labels);
}

export async function rollback(run: Invocation): Promise<CommandOutput> {
  const { all, dryRun, restart, backup } = run.options;
  const write: Write = ({ id, sha256: seen }) => run.manager.rollback({ id, seen, dryRun, restart, backup });
  const labels =
    backup === undefined
      ? {
          done: t('Rolled back', '已回滚：'),
          dryRun: t('Would roll back', '将会回滚：'),
          unchanged: t('Already the original:', '已是原始文件：'),
        }
      : {
          done: t('Restored', '已还原：'),
          dryRun: t('Would restore', '将会还原：'),
          unchanged: t('Already as in that backup:', '已与该备份一致：'),
        };
  if (!all) return writeOne(run, await run.singleInstall(), write, labels);
  const targets = (await run.scan()).installs.filter(({ active, patch }) => active !== false || patch);
  // With none, `candidates` fails and says where we looked.
  return writeAll(run, 'rollback', targets.length > 0 ? targets : await run.candidates(), write, labels);
}

export async function repair(run: Invocation): Promise<CommandOutput> {
  const { restart } = run.options;
  const targets = (await run.scan()).installs.filter(
    ({ lost, gateway }) => lost || (restart && gateway === 'restart-needed'),
  );
  const write: Write = ({ id }) => run.manager.repair({ id, restart, unattended: true });
  return writeAll(run, 'install', targets, write, {
    done: t('Repaired', '已装回：'),
    dryRun: t('Would repair', '将会装回：'),
    unchanged: t('Only a restart was owed:', '只需重启：'),
  });
}

export async function restart(run: Invocation): Promise<CommandOutput> {
  const chosen = await run.singleStateDir();
  const outcome = await run.unwrapFor(chosen, run.manager.restart({ id: chosen.id }));
  const json = restartJson(outcome);
  if (outcome.result === 'manual' && outcome.advice) throw new CommandError(toNote(outcome.advice), json);
  return { json, show: () => showRestart(outcome) };
}
