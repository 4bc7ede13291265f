// install, rollback, repair and restart.
import type { Install, RestartOutcome, Result, WriteOutcome } from '../../manager/api';
import { writeInSequence } from '../../manager/bulk-write';
import type { Invocation, Reply } from '../invocation';
import { failureJson, installJson, restartJson, writeJson, writesJson } from '../json';
import { t } from '../language';
import { commandFor, noteLines, ownCommand, Stop, stopFor, toNote, warningLabel } from '../outcome';
import { print, warn } from '../terminal';

const firstInstallNote = () =>
  t(
    `The card shows what the agent does, which a chat did not see before with verbose off. By default direct chats see
each tool's target and output, and groups see only tool names. To hide them everywhere:`,
    `卡片会显示智能体在做什么，而此前聊天中通常看不到这些。默认情况下，单聊中会显示每个工具的
操作对象和输出，群聊中只显示工具名称。如要在所有会话中隐藏：`,
  );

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

interface Verbs {
  done: string;
  would: string;
  idle: string;
}

function showWrite(run: Invocation, was: Install, outcome: WriteOutcome, verbs: Verbs): void {
  const { changed, dryRun, before, after, backup, discarded, restart, install } = outcome;
  const subject = `${run.botOf(install).name} (${t('plugin', '插件')} ${install.version}): ${install.bundle}`;
  if (before === after) print(`${verbs.idle} ${subject}`);
  else print(['green', dryRun ? verbs.would : verbs.done], ` ${subject}\n  sha256  ${after}`);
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
      commandFor('restart', run.where(install)) ?? '',
    ]);
  }
  if (changed && was.firstInstall && install.patch?.by === 'us')
    print(
      `\n${firstInstallNote()}\n  ${ownCommand('settings', 'toolDetail', 'never', ...run.whereBot(install))}`,
    );
}

type Work = (install: Install) => Promise<Result<WriteOutcome>>;

const replyFor = (run: Invocation, was: Install, outcome: WriteOutcome, verbs: Verbs): Reply => ({
  json: writeJson(outcome, run.botOf(was)),
  show: () => showWrite(run, was, outcome, verbs),
});

async function writeOne(run: Invocation, install: Install, work: Work, verbs: Verbs): Promise<Reply> {
  return replyFor(run, install, await run.valueFor(install, work(install)), verbs);
}

async function writeAll(
  run: Invocation,
  kind: 'install' | 'rollback',
  installs: Install[],
  work: Work,
  verbs: Verbs,
): Promise<Reply> {
  const results: (Reply | Stop)[] = [];
  const json: Parameters<typeof writesJson>[0] = [];
  for await (const [install, result] of writeInSequence(kind, installs, work)) {
    const reply = result.ok
      ? replyFor(run, install, result.value, verbs)
      : stopFor(result.problem, run.where(install));
    results.push(reply);
    const bot = run.botOf(install);
    json.push(
      result.ok
        ? writeJson(result.value, bot)
        : { install: installJson(install, bot), ...failureJson(stopFor(result.problem, run.where(install))) },
    );
    if (!run.options.json) {
      if (!result.ok) warn(`${run.botOf(install).name}: ${install.bundle}`);
      reply.show();
    }
  }
  const skipped = installs.slice(results.length).map((install) => installJson(install, run.botOf(install)));
  const failure = results.find((reply) => reply instanceof Stop);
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

export async function install(run: Invocation): Promise<Reply> {
  const { all, dryRun, restart, pack: packId, yes: consent } = run.options;
  const work: Work = ({ id, sha256: seen }) =>
    run.manager.install({ id, seen, dryRun, restart, packId, consent });
  const verbs = {
    done: t('Patched', '已安装：'),
    would: t('Would patch', '将会安装：'),
    idle: t('Already patched:', '已经装好：'),
  };
  return all
    ? writeAll(run, 'install', await run.candidates(), work, verbs)
    : writeOne(run, await run.one(), work, verbs);
}

export async function rollback(run: Invocation): Promise<Reply> {
  const { all, dryRun, restart, backup } = run.options;
  const work: Work = ({ id, sha256: seen }) => run.manager.rollback({ id, seen, dryRun, restart, backup });
  const verbs =
    backup === undefined
      ? {
          done: t('Rolled back', '已回滚：'),
          would: t('Would roll back', '将会回滚：'),
          idle: t('Already the original:', '已是原始文件：'),
        }
      : {
          done: t('Restored', '已还原：'),
          would: t('Would restore', '将会还原：'),
          idle: t('Already as in that backup:', '已与该备份一致：'),
        };
  if (!all) return writeOne(run, await run.one(), work, verbs);
  const due = (await run.scan()).installs.filter(({ active, patch }) => active !== false || patch);
  // With none, `candidates` fails and says where we looked.
  return writeAll(run, 'rollback', due.length > 0 ? due : await run.candidates(), work, verbs);
}

export async function repair(run: Invocation): Promise<Reply> {
  const { restart } = run.options;
  const due = (await run.scan()).installs.filter(
    ({ lost, gateway }) => lost || (restart && gateway === 'restart-needed'),
  );
  const work: Work = ({ id }) => run.manager.repair({ id, restart, unattended: true });
  return writeAll(run, 'install', due, work, {
    done: t('Repaired', '已装回：'),
    would: t('Would repair', '将会装回：'),
    idle: t('Only a restart was owed:', '只需重启：'),
  });
}

export async function restart(run: Invocation): Promise<Reply> {
  const chosen = await run.oneStateDir();
  const outcome = await run.valueFor(chosen, run.manager.restart({ id: chosen.id }));
  const json = restartJson(outcome);
  if (outcome.result === 'manual' && outcome.advice) throw new Stop(toNote(outcome.advice), json);
  return { json, show: () => showRestart(outcome) };
}
