// What a reader sees of an answer, by two renderers: markdown-it as plain CommonMark, and marked as GitHub's dialect.
import { tests as examples } from 'commonmark-spec';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { marked } from 'marked';
import { expect, it } from 'vitest';
import { escapeAnswer } from './escape';
import { decodeEntities } from './markdown/edits';
import { asMeant } from './markdown/intent';
import { previewOf } from './markdown/preview';
import { withoutUnfinishedEnd } from './markdown/unfinished';
import { paginate } from './paging';

const commonMark = new MarkdownIt();
const SHORT = { strong: 'b', em: 'i', s: 's', del: 's' };

/** The visible text, with only `<b>`, `<i>` and `<s>` left of its tags. */
const seen = (html) =>
  html
    .replace(/<(\/?)(\w+)[^>]*>/g, (_, slash, tag) => (SHORT[tag] ? `<${slash}${SHORT[tag]}>` : ''))
    .replace(/&#?\w+;/g, (entity) => commonMark.utils.unescapeAll(entity))
    .replaceAll('\u200b', '')
    .trim();
const shown = (markdown) => seen(commonMark.render(markdown));
const unstyled = (text) => text.replace(/<\/?[bis]>/g, '');

const EMPHASIS = [
  ['**提醒：**周五前交表。这叫**“先进先出”**原则。', '<b>提醒：</b>周五前交表。这叫<b>“先进先出”</b>原则。'],
  [
    '见**《员工手册》**第3章，及**【附件】**和**（备注）**。',
    '见<b>《员工手册》</b>第3章，及<b>【附件】</b>和<b>（备注）</b>。',
  ],
  ['增长了**12.5%**左右，约**¥300**元', '增长了<b>12.5%</b>左右，约<b>¥300</b>元'],
  ['**增长率(%)**12，**Note:**text', '<b>增长率(%)</b>12，<b>Note:</b>text'],
  ['这叫*“先进先出”*原则，*注意：*别漏', '这叫<i>“先进先出”</i>原则，<i>注意：</i>别漏'],
  ['这是*斜体*文字，请*务必*提交', '这是<i>斜体</i>文字，请<i>务必</i>提交'],
  ['原定~~“周五”~~改期，~~已作废。~~新的', '原定<s>“周五”</s>改期，<s>已作废。</s>新的'],
  ['***重点：***内容', '<i><b>重点：</b></i>内容'],
  ['**先看*“附件”*再说：**好', '<b>先看<i>“附件”</i>再说：</b>好'],
  ['运行**`npm test`**即可', '运行<b>npm test</b>即可'],
  ['点**[这里](https://e.com/a_b*c*d)**查看', '点<b>这里</b>查看'],
  ['状态**✅通过✅**了', '状态<b>✅通过✅</b>了'],
  ['**提醒： **周五，** 重点 **在此', '<b>提醒： </b>周五，<b> 重点 </b>在此'],
  ['**单价*数量**和**138****1234**', '<b>单价*数量</b>和<b>138****1234</b>'],
  ['放在**C:\\Users\\**下', '放在<b>C:\\Users\\</b>下'],
  ['**$5**/**$6**，**.env** 和 3 张**发票**', '<b>$5</b>/<b>$6</b>，<b>.env</b> 和 3 张<b>发票</b>'],
  ['见 \\[[规范](https://e.com/a)\\]', '见 [规范]'],
  ['1)**30天内**付款，Q3**1200万**，99~~100~~', '1)<b>30天内</b>付款，Q3<b>1200万</b>，99<s>100</s>'],
  ['价格$5[详情](https://e.com)或US$ 3', '价格$5详情或US$ 3'],
  ['传入 **kwargs 即可，**别漏**', '传入 **kwargs 即可，<b>别漏</b>'],
  ['1\\. \\*不是斜体\\* a\\_b \\[1\\] \\$5 C:\\\\a', '1. *不是斜体* a_b [1] $5 C:\\a'],
];

const NOT_MARKDOWN = [
  '2*3*4',
  '单价*数量*折扣',
  '金额=单价*（1-折扣）*数量，（1+税率）*5%*2',
  '长*宽*高：30cm*20cm*10cm',
  '=SUM(A1:A9)*B2*$C$1*(1-D2)',
  'x**2 + y**2 = 2**10',
  '3 * 4 * 5 和 2 ** 3 ** 4',
  '$a_1 * b_2$',
  '$a*b$ 和 $x^*_{i} + y^*_{j}$，$\\{a\\}_n<b$',
  '$$\\sum_{i} a_{i} \\, f[x](y)$$',
  '\\(x^2\\) 与 \\(\\text{单价}_{1} * n\\)',
  '\\[ \\frac{a}{b} \\\\ c_{1} \\]',
  '__init__.py',
  'if __name__ == "__main__" 和 obj.__post_init__()',
  'f(*args, **kwargs) 和 g(*args,**kwargs)',
  'snake_case_name 和 报告_最终_版.docx',
  '3~5天，7~9天',
  '好的~明天见~',
  '138****1234',
  '138****1234，139****5678，6222 **** **** 1234',
  'li***@qq.com，138***1234，139***5678',
  '?key=***&sign=***&n=1，{"a":"***","b":"***"}',
  '张**、李**（财务）和王**已报名，陈*明、刘*华未报',
  '姓名：____，日期：____。',
  'C:\\Users\\*.txt',
  'C:\\Program Files\\_old\\.git\\[1]\\(x86)\\#2 和 D:\\*',
  '\\\\server\\share',
  '共享盘：\\\\192.168.1.5\\财务\\$备份',
  '.\\.venv\\Scripts 和 %APPDATA%\\.cache',
  '^\\d+\\.\\d+\\*$',
  '*.txt、*.csv 和 src/**/*.ts、**/*.md',
  'COUNT(*)，SUM(*)',
  '0 */5 * * *，*/10',
  '[a](<x>c)',
];
const CASES = [...EMPHASIS, ...NOT_MARKDOWN.map((text) => [text, text])];

it.for(CASES)('shows %s as it was meant', ([written, meant]) => {
  const escaped = escapeAnswer(written);
  expect(shown(escaped)).toBe(meant);
  expect(seen(marked.parse(escaped))).toBe(meant);
  expect(escapeAnswer(escaped)).toBe(escaped);
  for (const text of [written, escaped]) expect(previewOf(text)).toBe(unstyled(meant).replace(/ +/g, ' '));
  for (const around of ['> - §', '## §', '| § |\n|-|'])
    expect(shown(escapeAnswer(around.split('§').join(written)))).toBe(meant);
});

it.for(['$$', '\\['])('keeps every line of a formula that begins with %s', (opener) => {
  const lines = [opener, 'a_{1} * b_{1} \\\\', '=', '- c', '+ \\{d\\}', opener === '$$' ? '$$' : '\\]'];
  for (const indent of ['', '> ']) {
    const written = ['由此：', ...lines, '**所以：**成立'].map((line) => indent + line).join('\n');
    expect(shown(escapeAnswer(written))).toBe(['由此：', ...lines, '<b>所以：</b>成立'].join('\n'));
  }
});

it('keeps a formula in its cell', () => {
  expect(shown(escapeAnswer('| $a \\| b*c*d$ |\n|-|'))).toBe('$a | b*c*d$');
});

it('puts nothing into an address', () => {
  expect(escapeAnswer('https://e.com/a___b')).toBe('https://e.com/a___b');
  expect(escapeAnswer('**https://e.com/~a/~b/**的')).toBe('**https://e.com/~a/~b/** 的');
});

const ADDRESSES = [
  'https://e.com/pkg/__init__.py',
  'https://e.com/ref.html#object.__init__',
  'https://e.com/s?q=a*b*c&region=cn',
  'https://e.com/_a/b_/c',
  'https://e.com/f?sig=a-_b_-c==',
];

it.for(ADDRESSES)('shows %s whole, and links to just that', (address) => {
  for (const [around, meant] of [
    ['见 §，再看', '见 §，再看'],
    ['看**§**即可', '看<b>§</b>即可'],
    ['See §.', 'See §.'],
    ['[§](§)', '§'],
    ['| § |\n|-|', '§'],
  ]) {
    const escaped = escapeAnswer(around.replaceAll('§', address));
    for (const html of [commonMark.render(escaped), marked.parse(escaped)]) {
      expect(seen(html)).toBe(meant.replace('§', address));
      expect(Array.from(html.matchAll(/href="(.*?)"/g), ([, href]) => seen(href))).toEqual([address]);
    }
    expect(escapeAnswer(escaped)).toBe(escaped);
  }
  for (const code of [`\`${address}\``, `\`\`\`\n${address}\n\`\`\``]) expect(escapeAnswer(code)).toBe(code);
});

it('never makes a link of half an address', () => {
  const signed = `https://e.com/_f?sig=${'ab/c-'.repeat(400)}`;
  expect(escapeAnswer(signed)).toBe(`<${signed}>`);
  for (const address of ['https://e.com/_w/Go_(game)', 'https://e.com/_w/年报'])
    expect(escapeAnswer(address)).toBe(address);
});

it('does not take the star of a footnote for the start of italics', () => {
  const written = '*不含税\n金额为单价*数量';
  expect(shown(escapeAnswer(written))).toBe(written);
});

/** Where CommonMark finds emphasis in what we take for a product, a name in code, hidden digits or a blank. */
const SHOWN_WITH_THEIR_MARKS = [
  355, 356, 370, 389, 399, 406, 417, 425, 426, 427, 429, 445, 447, 456, 457, 458, 459, 462, 464, 465, 466,
  468,
];

it('loses no character of any example in the CommonMark specification, and adds only addresses', () => {
  const differing = [];
  for (const { markdown, number } of examples) {
    const written = markdown.replaceAll('→', '\t');
    const [before, after] = [written, escapeAnswer(written)].map((text) => unstyled(shown(text)));
    // An anchor or an image in HTML is shown as Markdown's would be.
    if (/<(?:a|img)\s/.test(written)) continue;
    let kept = 0;
    for (const char of after.split('')) if (char === before[kept]) kept++;
    expect.soft(before.slice(kept), `example ${number}: ${written} => ${after}`).toBe('');
    const env = {};
    const hasAddress = /<(?:a|img) /.test(commonMark.render(written, env)) || 'references' in env;
    if (!hasAddress && before !== after) differing.push(number);
  }
  expect(examples.length).toBeGreaterThan(600);
  expect(differing).toEqual(SHOWN_WITH_THEIR_MARKS);
});

it('changes nothing but marks, and makes no link, image or tag, whatever the marks', () => {
  const parts = [
    '*',
    '**',
    '_',
    '__',
    '~',
    '~~',
    '\\',
    '$',
    '$$',
    '\\[',
    '\\]',
    '\\(',
    '\\)',
    '[',
    ']',
    '(/a)',
    '!',
  ];
  const noise = fc.array(
    fc.constantFrom(...parts, '<x>', '`', '\n', '> ', ' ', '：', '“', '甲', '乙', 'C:', '1'),
    { size: 'medium' },
  );
  const property = fc.property(noise, (pieces) => {
    const written = pieces.join('');
    const withoutGaps = (text) => text.replace(/^[> ]*\n/gm, '');
    expect(withoutGaps(decodeEntities(asMeant(written)).replaceAll('\u200b', ''))).toBe(withoutGaps(written));
    const html = marked.parse(escapeAnswer(written));
    expect(html).not.toMatch(/<(?:a|img|x)\b/);
  });
  fc.assert(property, { seed: 20264, numRuns: Number(process.env.FPM_RUNS ?? 300) });
});

const GROWING = [
  ...CASES.map(([written]) => written),
  ...ADDRESSES.map((address) => `见 ${address}，看**${address}**即可`),
  '用 `a*b*c` 和 ``x`y``，见 [报告](/srv/a.pdf)、[官网](https://e.com/?a=1&region=cn)',
  '请 <at user_id="ou_1">Li</at> 看 ![图](https://e.com/a.png) 和 List<String>!',
  '增长 5%[^1]\n\n[^1]: 年报 第3页',
  '由此：\n\\[\na_{1} * b \\\\\n- c\n\\]\n\n```py\na = b**2\n```\n\n* **甲：**乙\n\n***\n',
];

it.for(GROWING)('writes each stage of %j as the start of the next', (written) => {
  const chars = Array.from(written);
  let last = '';
  for (let length = 1; length <= chars.length; length++) {
    const next = escapeAnswer(withoutUnfinishedEnd(chars.slice(0, length).join('')));
    expect(next.slice(0, last.length)).toBe(last);
    last = next;
  }
  expect(escapeAnswer(written).slice(0, last.length)).toBe(last);
});

it.for(['`', '[', '<a', '$a', '\\('])('holds back no more than a few words after a lone %s', (mark) => {
  const text = `See ${mark}${' and so on'.repeat(30)}`;
  expect(withoutUnfinishedEnd(text)).toBe(text);
});

it('shows the same characters, in the same styles, wherever the pages break', () => {
  const long = fc
    .tuple(fc.constantFrom('**', '~~', '***'), fc.integer({ min: 1, max: 40 }))
    .map(([mark, times]) => `是${mark}“${'很长的话，'.repeat(times)}”${mark}的`);
  const part = fc.oneof(long, fc.constantFrom(...EMPHASIS.slice(0, 12).map(([written]) => written), '2*3*4'));
  const styled = (text) => {
    const open = new Set();
    return text.split(/(<\/?[bis]>)/).flatMap((piece, index) => {
      if (index % 2 === 0)
        return Array.from(piece.replace(/\s/g, ''), (char) => [...open].sort().join('') + char);
      open[piece[1] === '/' ? 'delete' : 'add'](piece.at(-2));
      return [];
    });
  };
  const parts = fc.array(part, { minLength: 4, maxLength: 12 });
  const property = fc.property(parts, fc.integer({ min: 100, max: 200 }), (written, chars) => {
    const escaped = escapeAnswer(written.join('。'));
    const pages = paginate(escaped, { firstBytes: 9000, bytes: 9000, chars });
    expect(pages.flatMap((page) => styled(shown(page)))).toEqual(styled(shown(escaped)));
    for (const page of pages) expect(page.length).toBeLessThanOrEqual(chars);
  });
  fc.assert(property, { seed: 20263, numRuns: Number(process.env.FPM_RUNS ?? 100) });
});
