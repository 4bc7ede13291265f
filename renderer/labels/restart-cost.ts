import { text } from '../../app/common/text';
import type { Bot, Text } from '../../app/manager/api';

const BY_US = text(
  'The restart waits until the bot is idle, then takes it offline briefly.',
  '重启会等机器人空闲后再进行，期间机器人会短暂离线。',
);
const BY_HAND = text(
  'This bot may have to be restarted by hand. If so, you will be told how.',
  '此机器人可能需要手动重启，届时会告诉你怎么做。',
);

export const restartCost = ({ restartBy }: Bot): Text => (restartBy ? BY_US : BY_HAND);
