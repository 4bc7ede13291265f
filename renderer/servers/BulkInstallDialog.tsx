import { text } from '../../app/common/text';
import type { BulkInstall } from '../../app/manager/api';
import { useText } from '../language/text';
import { RestartNow } from '../operation/Running';
import { whileRunning } from '../operation/words';
import { bridge } from '../state/manager';
import { isRunning } from '../state/operations';
import { findBot, useStore } from '../state/store';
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
  close: text('Close', '关闭'),
};

const end = () => void bridge.call('endBulkInstall', {});

export function BulkInstallDialog({ bulkInstall }: { bulkInstall: BulkInstall }) {
  const t = useText();
  const { bots, results, isOver } = bulkInstall;
  const installed = results.filter(({ problem }) => !problem).length;
  const current = Math.min(results.length + 1, bots.length);
  const operation = useStore((state) => findBot(state, bots[results.length]?.id)?.operation);
  const waiting =
    !isOver && isRunning(operation) && operation.begun.at(-1) === 'wait' ? operation : undefined;
  return (
    <Dialog
      title={t(isOver ? WORDS.over(installed, bots.length) : WORDS.running(current, bots.length))}
      onCancel={end}
      cancelLabel={isOver ? t(WORDS.close) : undefined}
      actions={waiting && <RestartNow operation={waiting} />}
    >
      <BulkInstallList bots={bots} bulkInstall={bulkInstall} />
      {waiting && <p>{t(whileRunning(waiting))}</p>}
      {!isOver && <p className="muted small">{t(WORDS.cancel)}</p>}
    </Dialog>
  );
}
