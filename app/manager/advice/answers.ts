// Messages about answers that did not reach their chats. They say how many, and never what or to whom.
import { text } from '../../common/text';
import { words } from './wording';

export const ANSWERS = {
  'answers-lost': ({ count }: { count: number }) =>
    words(
      'none',
      text(
        `${count === 1 ? 'One answer' : `${count} answers`} did not reach Feishu whole, today or yesterday.`,
        `今天和昨天共有 ${count} 条回复未能完整送达飞书。`,
      ),
      text(
        'Whoever is missing an answer has to ask again. The overview gives the cause, and so does “feishu-patch usage”.',
        '没有收到回复的人需要重新提问。原因见概览，或运行 feishu-patch usage。',
      ),
    ),
};
