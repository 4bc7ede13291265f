import type { BotRemoval } from '../../manager/api';
import { severalInstallsError, type Invocation, type CommandOutput } from '../invocation';
import { removalJson } from '../json';
import { t } from '../language';
import { errorFor, unwrap } from '../outcome';
import { print, warn } from '../terminal';
import { showDiscarded, showRestart } from './write';

export async function remove(run: Invocation): Promise<CommandOutput> {
  const { installs } = await run.scan();
  const inUse = installs.filter(({ active }) => active !== false);
  if (!run.options.all && new Set(inUse.map(({ botId }) => botId)).size > 1)
    throw severalInstallsError(run, inUse);
  const removal = await unwrap(run.manager.remove({ restart: run.options.restart }));
  const { changed, bots } = removal;
  const [failure] = bots.flatMap(({ problem }) => (problem ? errorFor(problem) : []));
  return {
    json: removalJson(removal),
    show() {
      if (!changed && !failure) return print(t('There is nothing of ours to remove.', '没有可移除的内容。'));
      bots.forEach(showRemoval);
    },
    exitCode: failure?.exitCode,
  };
}

function showRemoval({
  name,
  stateDir,
  problem,
  kept,
  keptSettings,
  discarded,
  restart,
  restartNeeded,
}: BotRemoval): void {
  const subject = stateDir ? `${name} (${stateDir})` : name;
  if (problem) {
    warn(t(`${subject}: not removed.`, `${subject}：未移除。`));
    showDiscarded(discarded);
    return errorFor(problem, stateDir ? ['--state-dir', stateDir] : []).show();
  }
  print(
    t(
      `${subject}: the patch is rolled back, and what we added is deleted.`,
      `${subject}：已回滚，并删除了本应用添加的内容。`,
    ),
  );
  showDiscarded(discarded);
  for (const path of kept)
    print(
      t(
        `Kept, since it may be the only copy of someone’s edits: ${path}`,
        `已保留，因为它可能是他人修改的唯一副本：${path}`,
      ),
    );
  if (restart) showRestart(restart);
  if (restartNeeded)
    print(
      t(
        'The bot keeps the card until it restarts. After the restart, run remove again.',
        '该机器人在重启前仍会使用卡片。请在重启后再运行一次 remove。',
      ),
    );
  if (keptSettings)
    print(
      t(
        `Kept until then, since that patch obeys it: ${keptSettings}.`,
        `卡片仍在遵守 ${keptSettings}，因此暂时保留。`,
      ),
    );
}
