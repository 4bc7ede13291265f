import { text } from '../../app/common/text';
import type { Bot, Text } from '../../app/manager/api';

export const THIS_COMPUTER = text('This computer', '这台电脑');

/** Many bots can share it. */
export function shortNameOf({ practice, name }: Pick<Bot, 'name'> & Partial<Bot>): Text {
  if (practice) return text('Practice copy', '练习副本');
  return name === 'default' ? text('Default bot', '默认机器人') : text(name, name);
}

/** With its machine, and with its `hint` where another bot there has the same name. */
export function nameOf(bot: Pick<Bot, 'name'> & Partial<Bot>): Text {
  const { en, zh } = shortNameOf(bot);
  const where = bot.practice ? '' : [bot.machineName, bot.hint].filter(Boolean).join(', ');
  return where ? text(`${en} (${where})`, `${zh}（${where}）`) : { en, zh };
}

export const machineNameOf = ({ machineName }: Bot): Text =>
  machineName === undefined ? THIS_COMPUTER : text(machineName, machineName);
