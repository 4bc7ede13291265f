// Words about an operation itself.
import { text } from '../../common/text';
import { words } from './wording';

export const OPERATIONS = {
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
