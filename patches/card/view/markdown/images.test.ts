import { expect, it } from 'vitest';
import { escapeAnswer } from '../escape';
import { imageAddressesIn, withImageKeys } from './images';

it.for([
  ['看![趋势](/w/a.png "标题")。', '/w/a.png', '看![趋势](img_1)。'],
  ['![趋势](<out/图 1.png>)', 'out/图 1.png', '![趋势](img_1)'],
  ['![趋势](out/图 1 (2).png) 和 (b.png)', 'out/图 1 (2).png', '![趋势](img_1) 和 (b.png)'],
  ['![趋势](C:\\w\\_a.png)', 'C:\\w\\_a.png', '![趋势](img_1)'],
  ['![趋势][1]\n\n[1]: <file:///w/a.png>', 'file:///w/a.png', '![趋势](img_1)\n\n\n'],
  ['<img width=9 src="a.png" alt="趋势">', 'a.png', '![趋势](img_1)'],
  ['| a |\n|-|\n| ![](a.png) ![](a.png) |', 'a.png', '| a |\n|-|\n| ![](img_1) ![](img_1) |'],
])('finds the image in %j, and names it by its key', ([written, address, shown]) => {
  expect(imageAddressesIn(written)).toEqual([address]);
  expect(escapeAnswer(withImageKeys(written, new Map([[address, 'img_1']])))).toBe(shown);
});

it.for([
  '`![a](a.png)` and `![a](a b.png)`',
  '```\n![a](a.png)\n```',
  '\\![a](a.png) [a](a.png)',
  '![a](https://e.com/a.png) ![a](https://e.com/a b.png) ![a](data:image/png;base64,AAAA) ![a](img_v3_1) ![a]()',
])('finds no file in %j', (written) => expect(imageAddressesIn(written)).toEqual([]));
