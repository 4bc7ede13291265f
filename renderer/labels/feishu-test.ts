import { text } from '../../app/common/text';
import type { Person, Text } from '../../app/manager/api';

export const SAMPLE = text('Send me a sample', '给我发一张示例');
export const ASKING = text('Asking Feishu…', '正在联系飞书…');

export const costOf = (calls: number): Text =>
  text(`Uses up to ${calls} Feishu calls.`, `最多消耗 ${calls} 次飞书调用。`);

export const nameOfPerson = ({ name, openId }: Person): string => name ?? openId;
