import { text } from '../../app/common/text';
import type { Text } from '../../app/manager/api';

/** For answers that were still owed when the card was taken away. */
export const discardedWords = (count: number): Text =>
  text(
    `${count === 1 ? 'One answer' : `${count} answers`} had not reached Feishu whole, and ${count === 1 ? 'was' : 'were'} deleted.`,
    `有 ${count} 条回复未能完整送达飞书，已被删除。`,
  );

export const ASK_AGAIN = text(
  'Whoever is missing an answer has to ask again.',
  '没有收到回复的人需要重新提问。',
);
