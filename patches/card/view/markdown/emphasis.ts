// Which stars, underscores and tildes the writer meant as emphasis.
// Each run is judged by what precedes it and by the next few characters, so that more text does not change a verdict.
import { entities, type Range } from './edits';

/** No character that a reader sees, and a letter to CommonMark: beside it, a mark opens or closes whatever is around. */
export const ZERO_WIDTH_SPACE = '\u200b';

export interface Emphasis extends Range {
  mark: string;
}

/** A run of one mark, with the text on either side. The start and end of a text read as line breaks. */
export interface Run {
  marks: string;
  at: number;
  before: string;
  after: string;
}

/** Marks that stand for themselves where the text before them, they and the text after them match. */
type Rule = [before: RegExp, marks: RegExp, after: RegExp];
const ANY = /(?:)/;

const NEVER_EMPHASIS: Rule[] = [
  // Hidden digits and secrets, and blanks to fill in: 138****1234, li***@qq.com, key=***, 姓名：____
  [ANY, /^(?:\*{4}|_{3}|~{3})/, ANY],
  [/[a-z\d]$/i, /^\*{3}$/, /^[@\d]/],
  [/=$/, /^\*{3}$/, ANY],
  // Products: 2*3, SUM(A1:A9)*B2
  [/[a-z\d)\]%]$/i, /^\*$/, /^[a-z\d($]/i],
  // Wildcards: COUNT(*), C:\Users\*, src/**/a
  [/[(（\\]$/, /^\*$/, /^[)）\s.,，。、]/],
  [/[/\\]$/, /^\*\*?$/, /^[/\\]/],
];

const SURNAME =
  /(?:[\n\p{P}和与及]|\D )[王李张刘陈杨黄赵吴徐孙朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭肖袁潘董蒋蔡杜魏]$/u;
/** What can be multiplied. A word such as 是 or 的 cannot, so a star after it begins italics. */
const FACTOR = /[\p{L}\p{N})）\]%％](?<![的了是为在与或把被请很叫但而也都就]|[^总求之]和|[一这那]个)$/u;

const NEVER_OPENS: Rule[] = [
  // Products and powers: 单价*数量, x**2
  [FACTOR, /^\*$/, /^[\p{L}\p{N}(（$¥￥-]/u],
  // A number that the same marks follow is an amount in bold: 单价(含税)**30元**
  [/[a-z\d)]$/i, /^[*~]{2,3}$/, /^(?![\d,.]+\p{Script=Han}{0,4}(?:\*\*|~~)(?![\d(]))(?:[\d(-]|[a-z]\b)/iu],
  // Wildcards: *.txt, */5, **/*.ts
  [ANY, /^\*$/, /^(?:\.\w|[/，。、；）])/],
  [ANY, /^\*\*$/, /^\/\*/],
  // Python's *args and **kwargs
  [ANY, /^\*\*?$/, /^(?:kw)?args[^*\w]/],
  // Hidden names and values: 张**, "***"
  [SURNAME, /^\*+$/, ANY],
  [/["'“：:]$/, /^\*{3}$/, /^["'”，。,;；]/],
];

const follows = (rules: Rule[], { before, marks, after }: Run) =>
  rules.some((rule) => rule[1].test(marks) && rule[2].test(after) && rule[0].test(before));

type Neighbour = 'space' | 'punctuation' | 'letter';
const neighbour = (char = ''): Neighbour =>
  /\s/.test(char) ? 'space' : /[\p{P}\p{S}]/u.test(char) ? 'punctuation' : 'letter';

/** CommonMark's rule for a run that has the emphasised text on its `inner` side. */
const flanks = (marks: string, inner: Neighbour, outer: Neighbour) =>
  inner !== 'space' && (outer !== 'letter' || (inner === 'letter' && !marks.startsWith('_')));

/** Chinese, its marks, and emoji. */
const WIDE = /[\u2010-\u2027\u2190-\uffff]/;
const isBesideWide = ({ before, after }: Run) => WIDE.test(before.slice(-1) + after.charAt(0));

/** Chinese has no spaces, so CommonMark opens nothing in `叫**“先`. Models also write `** 重点`. */
const isMeantToOpen = (run: Run) =>
  (/^[\p{Ps}\p{Pi}\p{S}"'#@\\]/u.test(run.after) && isBesideWide(run)) ||
  (run.marks === '**' && /^ \p{Script=Han}/u.test(run.after) && !/[\p{L}\p{N}] ?$/u.test(run.before));

/** Nor does it close anything in `：**周`, or in `： **周`. */
const isMeantToClose = (run: Run) =>
  (/[^\s\p{Ps}\p{Pi}]$/u.test(run.before) && (run.marks !== '*' || isBesideWide(run))) ||
  (run.marks === '**' && /(?:[^\n -~]|:) $/.test(run.before));

/** A zero-width space would become part of the address. */
const ENDS_IN_ADDRESS = /https?:\/\/[!#-'*-;=?-_a-~]*$/;

/** Reads the runs of one paragraph or cell, in order. */
export class EmphasisReader {
  readonly found: Emphasis[] = [];
  /** Where each mark that is open stands. */
  private readonly open = new Map<string, number>();
  private lineStart = 0;
  private hasTilde = false;

  newLine(at: number): void {
    this.lineStart = at;
  }

  /** The run as it must be written for CommonMark to read it as it was meant. */
  read(run: Run): string {
    const { marks, before, after } = run;
    const [left, right] = [neighbour(/.$/su.exec(before)?.[0]), neighbour(/^./su.exec(after)?.[0])];
    if (left === 'space' && right === 'space' && marks !== '**') return marks;
    if (marks === '~') return this.tilde(run);
    // Inside a word, as in an address, underscores are never markup.
    if (marks.startsWith('_') && left === 'letter' && right === 'letter') return marks;
    const literal = right === 'space' && this.open.size === 0 ? marks : entities(marks);
    if (follows(NEVER_EMPHASIS, run)) return literal;

    // Three stars are two marks, which may open or close apart.
    const parts = marks === '***' ? ['*', '**'] : [marks];
    const isMendable = !marks.startsWith('_');
    const canClose = flanks(marks, left, right);
    const neverOpens = follows(NEVER_OPENS, run);
    // A footnote's star on an earlier line is not closed by a product.
    const earliest = neverOpens && marks === '*' ? this.lineStart : 0;
    const isOpen = parts.every((mark) => (this.open.get(mark) ?? -1) >= earliest);
    if (isOpen && (canClose || (isMendable && isMeantToClose(run)))) {
      for (const mark of parts) this.close(mark, run.at + marks.length);
      if (canClose) return marks;
      return ENDS_IN_ADDRESS.test(before) ? `${marks} ` : ZERO_WIDTH_SPACE + marks;
    }
    if (neverOpens) return literal;
    const canOpen = flanks(marks, right, left);
    if (!canOpen && !(isMendable && isMeantToOpen(run))) return marks;
    for (const mark of parts) this.open.set(mark, run.at);
    return canOpen ? marks : marks + ZERO_WIDTH_SPACE;
  }

  private close(mark: string, to: number): void {
    this.found.push({ mark, from: this.open.get(mark) ?? 0, to });
    this.open.delete(mark);
  }

  /** Some renderers strike out what lies between two single tildes, as in `3~5天，7~9天`. */
  private tilde({ marks, before }: Run): string {
    const mayClose = this.hasTilde && !ENDS_IN_ADDRESS.test(before);
    this.hasTilde = true;
    return mayClose ? entities(marks) : marks;
  }
}
