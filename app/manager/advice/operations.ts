// Messages about an operation itself.
import { text } from '../../common/text';
import { words } from './wording';

const INTERRUPTED = text(
  'This was interrupted: the program that was doing it has stopped.',
  '此操作已中断：执行它的程序已停止。',
);

export const OPERATIONS = {
  interrupted: ({ left }: { left: 'restart' | 'health' | 'rest' }) =>
    ({
      restart: words('restart', INTERRUPTED, text('The restart is still left to do.', '还需要重启机器人。')),
      health: words(
        'rescan',
        INTERRUPTED,
        text(
          'The check after the restart is left to do. Send the bot a message, and roll back if it does not answer.',
          '重启后的检查尚未完成。请给机器人发条消息；如果没有回复，请回滚。',
        ),
      ),
      rest: words(
        'retry',
        INTERRUPTED,
        text('Start it again to do the rest.', '请重新开始，以完成余下的步骤。'),
      ),
    })[left],
  busy: () =>
    words(
      'rescan',
      text('Something else is being done to this bot right now.', '此机器人正在进行另一项操作。'),
      text('Wait for that to end, or cancel it.', '请等待它结束，或将其取消。'),
    ),
  cancelled: () =>
    words(
      'retry',
      text('It was cancelled.', '操作已取消。'),
      text('Start it again whenever you like.', '随时可以重新开始。'),
    ),
};
