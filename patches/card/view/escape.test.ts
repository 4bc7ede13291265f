import { expect, it } from 'vitest';
import { escapeAnswer } from './escape';
import { mentionsIn } from './markdown/mentions';
import { previewOf } from './markdown/preview';

const RISKY = 'List<String> <at id=all></at> ![a](b) [c](file:///d) ?a=1&region=cn';
const CODE = [
  `Code:\n\n    ${RISKY}\n`,
  `Code:\n\n\t${RISKY}`,
  `\`\`\`java\n${RISKY}\n\`\`\``,
  `~~~\n${RISKY}\n\`\`\`\n${RISKY}\n~~~`,
  `${'`'.repeat(20)}md\n\`\`\`\n${RISKY}\n\`\`\`\n${'`'.repeat(20)}`,
  `1. One\n   - Two\n     - Three\n       - Four\n         - Five\n           - Six\n             \`\`\`\n             ${RISKY}\n             \`\`\``,
  `> - \`\`\`\n>   ${RISKY}\n>   \`\`\``,
  `- Item\n\n      ${RISKY}`,
  `\`\`\`\r\n${RISKY}\r\n\`\`\`\r\n`,
  `Cut off:\n\`\`\`\n${RISKY}`,
  `\`${RISKY}\` and \`\`\`\` \` ${RISKY}\`\`\`\``,
  `> \`a\n> ${RISKY}\``,
  `a | b\n-|-\n\`${RISKY}\` | \`x \\| <y>\``,
];

it.for(CODE)('leaves code alone, and finds no mention in it: %j', (text) => {
  expect(escapeAnswer(text)).toBe(text);
  expect(escapeAnswer(text, true)).toBe(text);
  expect(mentionsIn(text)).toEqual([]);
});

it.for([
  '**Bold**, _soft_, ~~gone~~, 1 < 2 > 0, R&D, &copy; &amp; &#60; a[0], - [x] done',
  '[a](https://example.com/a_(b) "Title") [b](<https://example.com/a b>) <https://example.com> [c](tel://10086)',
  '[a][1] and [b]\n\n[1]: https://example.com/1\n[b]: <https://example.com/2> "Two"',
  '见 https://example.com/?a=1&b=2。',
  "<font color='red'>Late</font><br><a href='https://example.com'>a</a> <text_tag color='blue'>b</text_tag>",
  '![chart](img_v3_02ab-cd) <at id=ou_1></at> <person id="ou_1"></person>',
  '[`a<b>`](https://example.com)',
])('leaves what Feishu takes as it is: %j', (text) => expect(escapeAnswer(text)).toBe(text));

it.for([
  ['Use <thinking> or \\<b>', 'Use &#60;thinking> or &#60;b>'],
  ['<div>\n`<b>` <!-- c -->\n</div>', '&#60;div>\n`<b>` &#60;!-- c -->\n&#60;/div>'],
  ['Text\n    List<String>', 'Text\n    List&#60;String>'],
  ['- ```\n  <a1>\n\n<a2>', '- ```\n  <a1>\n\n&#60;a2>'],
  ['`a\n\n<b>`', '`a\n\n&#60;b>`'],
  ['a | b\n-|-\n`x | <y>`', 'a | b\n-|-\n`x | &#60;y>`'],

  ['[report](file:///srv/a.pdf)', 'report (file&#58;///srv/a.pdf)'],
  ['[**a** <b>](<./my file.md> "T")', '**a** &#60;b> (./my file.md)'],
  ['[a.md](a.md) [top](#top)', 'a.md top (&#35;top)'],
  ['[mail](mailto:li@example.com)', 'mail (mailto:li&#64;example.com)'],
  ['<file:///srv/a> <li@example.com>', 'file&#58;///srv/a li&#64;example.com'],
  ['<a href="file:///a">A</a> <link url=\'ftp://h\'>B</link>', 'A (file&#58;///a) B (ftp&#58;//h)'],
  ['[__init__.py](__init__.py)', '&#95;&#95;init&#95;&#95;.py'],
  ['rows[0](x)', 'rows&#91;0]&#40;x)'],
  ['[a](file:///my file.pdf)', '[a]&#40;file:///my file.pdf)'],
  ['[[a](b.md)](file:///c)', '[a (b.md)]&#40;file:///c)'],
  [
    '[a][1] [b][2]\n\n[1]: file:///a\n[2]: https://example.com',
    '[a][1] [b](https://example.com)\n\n&#91;1]: file:///a\n\n',
  ],
  ['Up 5%[^1]\n\n[^1]: 年报', 'Up 5%[^1]\n\n&#91;^1]: 年报'],

  ['[a](https://e.com/?a=1&region=cn&timestamp=2)', '[a](https://e.com/?a=1&amp;region=cn&amp;timestamp=2)'],
  ['https://e.com/?a=1&copy=2', 'https://e.com/?a=1&amp;copy=2'],
  ['<https://e.com/?a&reg>', '[https&#58;//e.com/?a&#38;reg](https://e.com/?a&amp;reg)'],
  ['[a]\n\n[a]: https://e.com/?a&param=1', '[a]\n\n[a]: https://e.com/?a&amp;param=1'],

  ['![a](https://e.com/a.png "Title")', '[a](https://e.com/a.png)'],
  ['![a [1]](<https://e.com/a (1).png>)', '[a &#91;1&#93;](https://e.com/a%20%281%29.png)'],
  ['![a][1]\n\n[1]: https://e.com/a.png', '[a](https://e.com/a.png)\n\n[1]: https://e.com/a.png'],
  ['[![CI](https://e.com/ci.svg)](https://e.com)', '[CI](https://e.com)'],
  ['Look!![a](https://e.com)', 'Look&#33;[a](https://e.com)'],
  ['![a](/tmp/a.png) ![](data:image/png;base64,AAAA)', 'a (/tmp/a.png) data:image/png;base64,…'],
  ['<img width=9 src="https://e.com/a.png" alt=\'A\' />', '[A](https://e.com/a.png)'],
  ['> ![a\n> b](\n> /a.png)', '> a b (/a.png)'],

  ['<at id=张三></at> <at>Li</at> <at user_id="12">@Wu</at>', '@张三 @Li @Wu'],

  ['![a](https://e.c', '&#33;[a]&#40;https://e.c'],
  ['![a](img_v', '&#33;[a]&#40;img_v'],
  ['Ask <at id=ou_', 'Ask &#60;at id=ou_'],
  [`${'> '.repeat(30)}<b> ![a](b)`, `${'> '.repeat(30)}&#60;b> a (b)`],
])('rewrites %j', ([written, shown]) => {
  expect(escapeAnswer(written)).toBe(shown);
  expect(escapeAnswer(shown)).toBe(shown);
});

it.for([
  '<at id=ou_1></at>',
  '<at user_id="ou_1">Li</at>',
  "<AT open_id='ou_1'>@Li</AT>",
  '<at user_id=\\"ou_1\\">Li</at>',
  '<at user_id=“ou_1”>Li</at>',
  '<at name="Li" id = "ou_1" />',
  '<at id=ou_1/>',
  '<at id=ou_1>',
  '<at ou_1></at>',
  '<@ou_1>',
])('reads %s as a mention', (written) => {
  expect(escapeAnswer(`Ask ${written}.`)).toBe('Ask <at id=ou_1></at>.');
  expect(mentionsIn(`| a |\n|-|\n| ${written} |`)).toMatchObject([{ by: 'id', who: 'ou_1' }]);
});

it('lists each person that an answer mentions once', () => {
  const answer =
    '<at user_id="ou_1">Li</at> <at ids=ou_2,ou_1></at> <at email=wu@example.com></at> <at id=?></at>';
  expect(mentionsIn(answer)).toEqual([
    { by: 'id', who: 'ou_1', name: 'Li' },
    { by: 'id', who: 'ou_2', name: '' },
    { by: 'email', who: 'wu@example.com', name: '' },
  ]);
});

it('makes text of all that only Feishu can judge, once Feishu has refused it', () => {
  expect(escapeAnswer('<at id=ou_1>Li</at> ![a](img_1) <font>b</font> https://e.com，好', true)).toBe(
    '@Li a (img_1) &#60;font>b&#60;/font> https://e.com ，好',
  );
});

it.for([
  ['| 门店 | 库存 |\n|---|--:|\n| **北区** | 12 |', '门店 库存 北区 12'],
  ['# Title\n\n> - _One_\n> - ~~Two~~ [three](https://e.com)\n\n---', 'Title One Two three'],
  ['```js\na ** b\n```\n`List<String>` &#60;b> <thinking>', 'a ** b List<String> <b> <thinking>'],
  [
    '**注意：**请 <at user_id="ou_1">Li</at> 看![图](img_1)<br><font color=red>好</font>',
    '注意：请 @Li 看图 好',
  ],
])('previews %j as plain words', ([answer, words]) => expect(previewOf(answer)).toBe(words));
