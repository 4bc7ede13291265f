// "Install on all" while it runs, and its report.
import { sentences, text } from '../../app/common/text';
import type { BulkInstall, Text } from '../../app/manager/api';
import { nameOf } from '../labels/bot-name';
import { useText } from '../language/text';
import { RestartNow } from '../operation/Running';
import { whileRunning } from '../operation/words';
import { bridge } from '../state/manager';
import { controlOperation, isRunning } from '../state/operations';
import { findBot, hideBulkReport, select, useStore } from '../state/store';
import { Dialog } from '../ui/Dialog';
import { BulkInstallList } from './BulkInstallList';

const WORDS = {
  running: (current: number, count: number) =>
    text(`Installing on ${current} of ${count}…`, `正在安装第 ${current} 个，共 ${count} 个…`),
  over: (done: number, count: number) =>
    text(`Installed on ${done} of ${count}`, `已安装 ${done} 个，共 ${count} 个`),
  cancel: text(
    'Cancel lets the current bot finish, and skips the rest.',
    '取消后，当前的机器人会装完，其余的不再安装。',
  ),
  cancelWait: text(
    'Cancel skips this restart, and the rest of the bots.',
    '取消后，这个机器人不会重启，其余的也不再安装。',
  ),
  cancelling: text(
    'Cancelled. The current bot is being finished, so that it is not left halfway.',
    '已取消。正在装完当前的机器人，以免它停在半途。',
  ),
  stoppedAt: ({ en, zh }: Text) => text(`It stopped at ${en}.`, `安装停在了“${zh}”。`),
  cancelledAt: ({ en, zh }: Text) => text(`It was cancelled at ${en}.`, `安装到“${zh}”时被取消。`),
  notTried: (count: number) =>
    text(
      count === 1
        ? '1 bot was not tried, and is as it was.'
        : `${count} bots were not tried, and are as they were.`,
      `还有 ${count} 个机器人未尝试，保持原样。`,
    ),
  lastSteps: text(
    'Next, open each bot’s Overview to switch on “Keep it on” and say which Feishu plan you have.',
    '请在各机器人的概览中开启“自动保持”，并回答关于飞书版本的问题。',
  ),
  close: text('Close', '关闭'),
};

const end = () => void bridge.call('endBulkInstall', {});

function showBot(id: string): void {
  select(id);
  hideBulkReport(true);
}

/** Null if it reached every bot. */
function whereItStopped({ bots, results, isCancelled }: BulkInstall): Text | null {
  const left = bots.length - results.length;
  if (left === 0) return null;
  const last = bots[results.length - 1];
  const where = isCancelled ? WORDS.cancelledAt : WORDS.stoppedAt;
  return last ? sentences(where(nameOf(last)), WORDS.notTried(left)) : WORDS.notTried(left);
}

export function BulkInstallDialog({ bulkInstall }: { bulkInstall: BulkInstall }) {
  const t = useText();
  const { bots, results, isCancelled, isOver } = bulkInstall;
  const operation = useStore((state) => findBot(state, bots[results.length]?.id)?.operation);

  if (isOver) {
    const installed = results.filter(
      ({ problem }) => !problem || problem.code === 'restart-cancelled',
    ).length;
    const stop = whereItStopped(bulkInstall);
    return (
      <Dialog
        key="report"
        title={t(WORDS.over(installed, bots.length))}
        onCancel={end}
        cancelLabel={t(WORDS.close)}
      >
        {stop && <p>{t(stop)}</p>}
        {installed > 0 && <p className="muted small">{t(WORDS.lastSteps)}</p>}
        <BulkInstallList bulkInstall={bulkInstall} onShow={showBot} />
      </Dialog>
    );
  }

  const waiting = isRunning(operation) && operation.begun.at(-1) === 'wait' ? operation : undefined;
  async function cancel() {
    await bridge.call('cancelBulkInstall', {});
    // The wait for a busy bot can take minutes.
    if (waiting) await controlOperation(waiting, 'cancel');
  }
  return (
    <Dialog
      title={t(WORDS.running(Math.min(results.length + 1, bots.length), bots.length))}
      onCancel={() => void cancel()}
      isBusy={isCancelled && !waiting}
      actions={waiting && <RestartNow operation={waiting} />}
    >
      <p className="bulk-install-note" role="status">
        {t(
          waiting
            ? sentences(whileRunning(waiting), WORDS.cancelWait)
            : isCancelled
              ? WORDS.cancelling
              : WORDS.cancel,
        )}
      </p>
      <BulkInstallList bulkInstall={bulkInstall} />
    </Dialog>
  );
}
