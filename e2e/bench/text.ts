// Whether reading Markdown and masking secrets stay linear, on ordinary text and on text made to be hard.
import { redact } from '../../patches/card/model/redact';
import { escapeAnswer } from '../../patches/card/view/escape';
import { paginate } from '../../patches/card/view/paging';

const SMALL_CHARS = 4000;
const REPEATS = 3;
/** A quadratic cost would give 100. */
const SCALING_LIMIT = 25;

const layOut = (text: string) => paginate(escapeAnswer(`<b>\n\n${text}`), { firstBytes: 2000, bytes: 2000 });

const MARKDOWN = {
  ordinary:
    '## 库存\n\n**北区** has `12`, see [it](https://example.com).\n\n- a\n- b\n\n|a|b|\n|-|-|\n|1|2|\n\n',
  brackets: '[',
  'open images': '![[]()',
  'open links': '[a](<b',
  stars: '*a **a ',
  backticks: '`a``b```',
  'open tags': '<at a="',
  'nested quotes and lists': '> - ',
  'quotes that break off': '> # a\nb\n',
  definitions: '[a]: b\n',
};
const OUTPUT = {
  ordinary: 'INFO 2026-03-01 handled in 12 ms, status=200 path=/a/b\n',
  'one word': 'a',
  names: 'key=',
  'open quotes': 'key="',
  commands: 'curl mysql echo ',
  sentences: 'password is 密码',
  addresses: '://a:',
};

function cpuMs(work: (text: string) => unknown, text: string, times: number): number {
  const before = process.cpuUsage();
  for (let n = 0; n < times; n++) work(text);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / times;
}

/** Ten small texts against one large, so that both meet as many collections. */
function measure(work: (text: string) => unknown, unit: string) {
  const small = unit.repeat(SMALL_CHARS / unit.length);
  let [smallMs, largeMs] = [Infinity, Infinity];
  for (let n = 0; n < REPEATS; n++) {
    smallMs = Math.min(smallMs, cpuMs(work, small, 10));
    largeMs = Math.min(largeMs, cpuMs(work, small.repeat(10), 1));
  }
  return { largeMs, ratio: largeMs / smallMs };
}

console.log(
  `| Work | Text | ${10 * SMALL_CHARS} characters | CPU for 10 times the text | Target |\n|-|-|-|-|-|`,
);
for (const [job, work, texts] of [
  ['Escape and page', layOut, MARKDOWN],
  ['Mask', redact, OUTPUT],
] as const) {
  for (const [name, unit] of Object.entries(texts)) {
    const { largeMs, ratio } = measure(work, unit);
    console.log(
      `| ${job} | ${name} | ${largeMs.toFixed(0)} ms | ${ratio.toFixed(1)}× | ≤ ${SCALING_LIMIT}× |`,
    );
    if (ratio > SCALING_LIMIT) process.exitCode = 1;
  }
}
