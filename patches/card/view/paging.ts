// Splits Markdown into pages that each stand alone and fit a card.
import { outlineOf, type Block } from './markdown/blocks';
import { cutsOf, lineCut, LONGEST_CLOSER, marksAt, wordCut, type Cuts } from './markdown/cuts';
import { ZERO_WIDTH_SPACE } from './markdown/emphasis';
import { jointsOf, proseJoints, type Joints } from './markdown/joints';
import { withoutReferences } from './markdown/references';
import { unitBytes, wireBytes } from '../model/text';

export const MAX_TABLES = 3;
/** Below this a page could not hold a reopened fence and some text. */
export const MIN_PAGE_CHARS = 100;

export interface PageLimits {
  /** The first page shares its card with the panel and the footer. */
  firstBytes: number;
  bytes: number;
  chars?: number;
}

class Pager {
  readonly pages: string[] = [];
  private text = '';
  private bytes = 0;
  private tables = 0;
  private readonly chars: number;

  constructor(private readonly limits: PageLimits) {
    this.chars = Math.max(MIN_PAGE_CHARS, limits.chars ?? Infinity);
  }

  add(block: Block): void {
    const { kind, source } = block;
    const isBlank = kind === 'text' && /^[\s>]*$/.test(source);
    if (kind === 'table' && this.tables === MAX_TABLES) this.turn();
    if (this.text === '' || !this.addWhole(source)) {
      // A block that a page of its own can hold is not cut.
      if (isBlank || (source.length <= this.chars && wireBytes(source) <= this.limits.bytes)) this.turn();
      if (!isBlank) this.addInPieces(block);
    }
    if (kind === 'table') this.tables++;
  }

  /** False, with nothing added, if the text does not fit this page. */
  addWhole(text: string): boolean {
    if (this.reach(text, 0) < text.length) return false;
    this.put(text);
    return true;
  }

  turn(foot = ''): void {
    const body = foot ? this.text.replace(/\n$/, '') + foot : this.text.trimEnd();
    if (body.trim() !== '') this.pages.push(body.replace(/^\n+/, ''));
    this.text = '';
    this.bytes = this.tables = 0;
  }

  private addInPieces(block: Block): void {
    const { source } = block;
    const joints = this.affordableJoints(block);
    let cuts: Cuts | undefined;
    let open: string[] = [];
    for (let at = 0; at < source.length;) {
      const isFresh = this.text === '';
      if (isFresh && (at > 0 || block.opening !== '')) {
        const { head, from } = joints.resume(at);
        if (this.isLight(head)) this.put(head);
        if (open.length > 0) this.put(open.join('') + ZERO_WIDTH_SPACE);
        at = from;
      }
      if (this.reach(source, at) === source.length) return this.put(source.slice(at));

      const { inside, long } = (cuts ??= cutsOf(block));
      const reserve = joints.foot + (long.length > 0 ? LONGEST_CLOSER : '');
      const reach = Math.min(this.reach(source, at, reserve), joints.bodyEnd);
      let cut = lineCut(source, Math.max(at, joints.bodyStart), reach, inside);
      if (isFresh) cut ??= wordCut(source, at, Math.max(reach, at + 1), inside);
      if (cut !== undefined) this.put(source.slice(at, cut));
      open = cut === undefined ? [] : marksAt(cuts, cut);
      const closer = open.length > 0 ? ZERO_WIDTH_SPACE + open.toReversed().join('') : '';
      this.turn(cut === undefined ? '' : closer + joints.foot);
      at = cut ?? at;
      if (at >= joints.bodyEnd) return;
    }
  }

  /** A header, a fence or a nest of lists that would take half of each page is not repeated. */
  private affordableJoints(block: Block): Joints {
    const joints = jointsOf(block);
    const intro = block.opening + block.source.slice(block.start, joints.bodyStart);
    return this.isLight(intro + joints.foot) ? joints : proseJoints(block);
  }

  private isLight(text: string): boolean {
    const { firstBytes, bytes } = this.limits;
    return text.length <= this.chars / 2 && wireBytes(text) <= Math.min(firstBytes, bytes) / 2;
  }

  /** How far `text` fits on this page, from `from`, with `reserve` still to follow. */
  private reach(text: string, from: number, reserve = ''): number {
    const most = Math.min(text.length, from + this.chars - this.text.length - reserve.length);
    const limit = this.pages.length === 0 ? this.limits.firstBytes : this.limits.bytes;
    let free = limit - this.bytes - wireBytes(reserve);
    let at = from;
    while (at < most && (free -= unitBytes(text.charCodeAt(at))) >= 0) at++;
    return at;
  }

  private put(text: string): void {
    this.text += text;
    this.bytes += wireBytes(text);
  }
}

function pagesOf(blocks: Block[], limits: PageLimits): string[] {
  const pager = new Pager(limits);
  for (const block of blocks) pager.add(block);
  pager.turn();
  return pager.pages;
}

export function paginate(markdown: string, limits: PageLimits): string[] {
  const pager = new Pager(limits);
  // A growing answer is paged for every write, and most have no table and fit one page.
  if (!markdown.includes('|') && pager.addWhole(markdown)) {
    pager.turn();
    return pager.pages;
  }
  const outline = outlineOf(markdown);
  const pages = pagesOf(outline.blocks, limits);
  // A link and its definition may have come to stand on different pages.
  const mayBeParted = pages.length > 1 && Object.keys(outline.references).length > 0;
  return mayBeParted ? pagesOf(outlineOf(withoutReferences(outline)).blocks, limits) : pages;
}
