import { text } from '../../app/common/text';
import type { Bot, Text } from '../../app/manager/api';

/** With its machine, and with its `hint` where another bot there has the same name. */
export function nameOf({ practice, name, hint, machineName }: Pick<Bot, 'name'> & Partial<Bot>): Text {
  if (practice) return text('Practice copy', '练习副本');
  const { en, zh } = name === 'default' ? text('Default bot', '默认机器人') : text(name, name);
  const where = [machineName, hint].filter(Boolean).join(', ');
  return where ? text(`${en} (${where})`, `${zh}（${where}）`) : { en, zh };
}
