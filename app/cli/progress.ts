// What the command says while it works.
import type { ManagerEvent, OperationStep, Text } from '../manager/api';
import { say } from './language';
import { WAITS } from './restart-wait';
import { warn } from './terminal';

/** Only the steps that take seconds are worth a line. */
const STEPS: Partial<Record<OperationStep, Text>> = {
  deliver: {
    en: 'Letting the card send the answers that it still owes, for up to 30 seconds',
    zh: '正在等待卡片发出尚未送达的回复，最多 30 秒',
  },
  wait: {
    en: 'Waiting until the bot is idle (Ctrl+C cancels, --now skips this)',
    zh: '正在等待机器人空闲（Ctrl+C 取消，--now 可跳过）',
  },
  restart: { en: 'Restarting the gateway', zh: '正在重启机器人' },
  health: { en: 'Waiting for the Feishu channel', zh: '正在等待连上飞书' },
  undo: { en: 'The channel is not up: rolling back', zh: '未能连上飞书，正在回滚' },
  identify: { en: 'Identifying the build', zh: '正在识别插件版本' },
  seam: { en: 'Looking for the parts that the patch needs', zh: '正在查找卡片所需的部分' },
  rehearse: { en: 'Trying the patch on a copy', zh: '正在副本上试用卡片' },
};

export function progressReporter(skipsWait = false): (event: ManagerEvent) => void {
  return (event) => {
    if (event.type !== 'step' || (skipsWait && WAITS.includes(event.step))) return;
    const words = STEPS[event.step];
    if (words) warn(['dim', `${say(words)}…`]);
  };
}
