// Splits Markdown into pages that each stand alone and fit a card.
import { parseBlocks, type Block } from './blocks';
import { boundary, unitBytes, wireBytes } from '../model/text';

export const MAX_TABLES = 3;
/** Below this a page could not hold a reopened fence and some text. */
export const MIN_PAGE_CHARS = 100;

export interface PageLimits {
  /** The first page shares its card with the panel and the footer. */
  firstBytes: number;
  bytes: number;
  chars?: number;
}

/** What a block needs after a cut (`head`) and before one (`foot`), and how many of its lines introduce it. */
function joints({ kind, lines, closer = '' }: Block): { head: string; foot: string; intro: number } {
  if (kind === 'table') return { head: lines.slice(0, 2).join(''), foot: '', intro: 2 };
  if (kind === 'text') return { head: '', foot: '', intro: 0 };
  const language = /[`~]([\w+#.-]{1,16})\s*$/.exec((lines[0] ?? '').slice(0, 64))?.[1] ?? '';
  return { head: `${closer}${language}\n`, foot: `\n${closer}`, intro: 1 };
}

/** Where to cut a line of which `room` units fit: after a sentence or a word if one is near. */
function cutPoint(line: string, room: number): number {
  const floor = Math.max(1, Math.ceil(room / 2), room - 200);
  // A piece that began with a fence marker, or four spaces, would open a code block.
  const isSafe = (at: number) => !/^(?:[\s>]*[`~]| {4})/.test(line.slice(at, at + 14));
  for (const breaks of ['。！？；', ' ，、']) {
    for (let at = room; at >= floor; at--) if (breaks.includes(line.charAt(at - 1)) && isSafe(at)) return at;
  }
  const entity = /&#?\w{0,6}$/.exec(line.slice(Math.max(1, room - 8), room));
  let at = room - (entity?.[0].length ?? 0);
  while (at > floor && !isSafe(at)) at--;
  return boundary(line, at) || room;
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
    const whole = block.lines.join('');
    if (block.kind === 'table' && this.tables === MAX_TABLES) this.turn();
    // A block that a page of its own can hold is not cut.
    const bytes = wireBytes(whole);
    if (!this.fits(whole, bytes) && whole.length <= this.chars && bytes <= this.limits.bytes) this.turn();
    if (this.fits(whole, bytes)) this.put(whole, bytes);
    else this.addInPieces(block);
    if (block.kind === 'table') this.tables++;
  }

  /** False, with nothing added, if the text does not fit this page. */
  addWhole(text: string): boolean {
    const bytes = wireBytes(text);
    if (!this.fits(text, bytes)) return false;
    this.put(text, bytes);
    return true;
  }

  turn(foot = ''): void {
    const body = foot ? this.text.replace(/\n$/, '') + foot : this.text.trimEnd();
    if (body.trim() !== '') this.pages.push(body.replace(/^\n+/, ''));
    this.text = '';
    this.bytes = this.tables = 0;
  }

  private addInPieces(block: Block): void {
    const { head: wanted, foot, intro } = joints(block);
    const isHeavy = wanted.length > this.chars / 2 || wireBytes(wanted) > this.limits.bytes / 2;
    const head = isHeavy ? '' : wanted;
    if (!this.fits(block.lines.slice(0, intro + 1).join('') + foot)) this.turn();

    let isFresh = this.text === '';
    const next = () => {
      this.turn(foot);
      this.put(head);
      isFresh = true;
    };
    for (const [index, line] of block.lines.entries()) {
      let rest = line;
      // Room for the closing fence is always held back, so the source's own takes that room.
      const reserve = index === block.lines.length - 1 && line.trim() === foot.trim() ? '' : foot;
      if (reserve !== foot && !this.fits(rest)) rest = this.text.endsWith('\n') ? foot.slice(1) : foot;
      if (!isFresh && !this.fits(rest + reserve)) next();
      for (let room; (room = this.room(rest, reserve)) < rest.length; next()) {
        const cut = cutPoint(rest, Math.max(room, 1));
        this.put(rest.slice(0, cut));
        rest = rest.slice(cut);
      }
      this.put(rest);
      if (index >= intro) isFresh = false;
    }
    if (foot && !this.text.endsWith('\n')) this.turn();
  }

  /** How many units of `text` fit on this page, with `reserve` still to follow. */
  private room(text: string, reserve = ''): number {
    const most = Math.min(text.length, this.chars - this.text.length - reserve.length);
    let free = this.freeBytes - wireBytes(reserve);
    let units = 0;
    while (units < most && (free -= unitBytes(text.charCodeAt(units))) >= 0) units++;
    return units;
  }

  private get freeBytes(): number {
    return (this.pages.length === 0 ? this.limits.firstBytes : this.limits.bytes) - this.bytes;
  }

  private fits(text: string, bytes = wireBytes(text)): boolean {
    return bytes <= this.freeBytes && this.text.length + text.length <= this.chars;
  }

  private put(text: string, bytes = wireBytes(text)): void {
    this.text += text;
    this.bytes += bytes;
  }
}

export function paginate(markdown: string, limits: PageLimits): string[] {
  const pager = new Pager(limits);
  // A growing answer is paged for every write, and most have no table and fit one page.
  if (markdown.includes('|') || !pager.addWhole(markdown)) {
    for (const block of parseBlocks(markdown)) pager.add(block);
  }
  pager.turn();
  return pager.pages;
}
