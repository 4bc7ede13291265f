import type { Bot, Text } from '../../app/manager/api';
import { text } from '../language/text';

/** With its `hint`, where another bot has the same name. */
export function nameOf({ practice, name, hint }: Pick<Bot, 'name'> & Partial<Bot>): Text {
  if (practice) return text('Practice copy', '练习副本');
  const { en, zh } = name === 'default' ? text('Default bot', '默认机器人') : text(name, name);
  return hint ? text(`${en} (${hint})`, `${zh}（${hint}）`) : { en, zh };
}
