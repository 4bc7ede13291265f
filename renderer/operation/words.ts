import { text } from '../../app/common/text';
import type { Operation, Text } from '../../app/manager/api';

const SAFE = text('Closing this window does not interrupt it.', '即使关闭窗口，操作也不会中断。');
const CHECKING = text(
  'The card is being tried on a spare copy. This can take half a minute, and your bot is not touched.',
  '正在插件的临时副本上试用卡片，大约需要半分钟，不会影响你的机器人。',
);

const DURING: Partial<Record<Operation['begun'][number], Text>> = {
  identify: CHECKING,
  seam: CHECKING,
  rehearse: CHECKING,
  deliver: text(
    'Some answers have not reached Feishu yet. The card has half a minute to send them.',
    '还有回复尚未送达飞书，卡片会再尝试半分钟。',
  ),
  wait: text(
    'The bot restarts as soon as it is idle. Restarting now would cut off any reply under way.',
    '机器人空闲后会立即重启。如果现在重启，正在生成的回复会被中断。',
  ),
  download: text(
    'It goes into a scratch folder, and touches nothing else.',
    '它只会存放在临时文件夹中，不影响其他任何内容。',
  ),
};

/** What to know while it runs. */
export const whileRunning = ({ begun }: Operation): Text => DURING[begun.at(-1) ?? 'check'] ?? SAFE;
