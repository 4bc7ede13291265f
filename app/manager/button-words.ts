// What the window and the command say of the sample's test button.
import { text } from '../common/text';
import type { Install, Text } from './api';

export const CLICK_THE_BUTTON: Text = text(
  'Click the button at the end of the sample in Feishu',
  '请在飞书中点击示例卡片末尾的按钮',
);

/** Why a click would not be reported to us, if it would not. */
export function whyClickIsUnseen({ gateway, sampleClicks }: Install): Text | undefined {
  if (sampleClicks) return undefined;
  return gateway === 'not-running'
    ? text(
        'Start OpenClaw first: a click can only reach a bot that is running.',
        '请先启动 OpenClaw：机器人在运行时才能收到点击。',
      )
    : text(
        'The bot is not running the current card, so look for the result in the chat: if it answers at all, usually with “Identity” and your id, buttons work.',
        '机器人没有在运行最新的卡片，请在会话中查看结果：只要它有回复（通常是“Identity”和你的 ID），就说明按钮可用。',
      );
}
