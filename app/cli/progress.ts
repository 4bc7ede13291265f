// Progress lines on stderr.
import { text } from '../common/text';
import type { ManagerEvent, OperationStep, Text } from '../manager/api';
import { translate } from './language';
import { WAIT_STEPS } from './restart-wait';
import { warn } from './terminal';

/** Only the steps that take seconds are worth a line. */
const STEPS: Partial<Record<OperationStep, Text>> = {
  deliver: text(
    'Letting the card send the answers that it still owes, for up to 30 seconds',
    '正在等待卡片发出尚未送达的回复，最多 30 秒',
  ),
  wait: text(
    'Waiting until the bot is idle (Ctrl+C cancels, --now skips this)',
    '正在等待机器人空闲（Ctrl+C 取消，--now 可跳过）',
  ),
  restart: text('Restarting the gateway', '正在重启机器人'),
  health: text('Waiting for the Feishu channel', '正在等待连上飞书'),
  undo: text('The channel is not up: rolling back', '未能连上飞书，正在回滚'),
  identify: text('Identifying the build', '正在识别插件版本'),
  seam: text('Looking for the parts that the patch needs', '正在查找卡片所需的部分'),
  rehearse: text('Trying the patch on a copy', '正在副本上试用卡片'),
};

export function progressReporter(skipsWait = false): (event: ManagerEvent) => void {
  return (event) => {
    if (event.type !== 'step' || (skipsWait && WAIT_STEPS.includes(event.step))) return;
    const words = STEPS[event.step];
    if (words) warn(['dim', `${translate(words)}…`]);
  };
}
