import type { Install, Text } from '../../app/manager/api';
import { text } from '../language/text';

const COSTS = {
  service: text(
    'The restart waits until the bot is idle, then takes it offline briefly.',
    '重启会等机器人空闲后再进行，期间机器人会短暂离线。',
  ),
  reload: text(
    'The restart waits until the bot is idle, then reloads its Feishu plugin. It is offline briefly, and approving a command fails until OpenClaw itself is restarted.',
    '重启会等机器人空闲后重新加载飞书插件。机器人会短暂离线；在 OpenClaw 本身重启之前，命令审批会失败。',
  ),
  byHand: text(
    'This bot may have to be restarted by hand. If so, you will be told how.',
    '此机器人可能需要手动重启，届时会告诉你怎么做。',
  ),
};

export const restartCost = ({ restartBy }: Install): Text => COSTS[restartBy ?? 'byHand'];
