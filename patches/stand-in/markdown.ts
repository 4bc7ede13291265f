// The parts of a markdown text for which Feishu can reject a whole card.

export interface MarkdownUse {
  tables: number;
  images: string[];
  mentions: string[];
}

const FENCE = /^ {0,3}(`{3,}|~{3,})(.*)$/;
const DELIMITER_CELL = /^\s*:?-+:?\s*$/;
const CODE_SPAN = /(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/g;
const IMAGE = /(?<!\\)!\[[^[\]]*\]\(([^()]*)\)/g;
const MENTION = /<at\s+(?:id|ids|email)=["']?([^\s"'<>]*)/g;

/** The text's lines, with those of fenced code made blank. */
function proseLines(markdown: string): string[] {
  let open: string | undefined;
  return markdown.split('\n').map((line) => {
    const [, fence, rest = ''] = FENCE.exec(line) ?? [];
    if (open) {
      if (fence?.startsWith(open) && rest.trim() === '') open = undefined;
      return '';
    }
    if (!fence || (fence.startsWith('`') && rest.includes('`'))) return line;
    open = fence;
    return '';
  });
}

function isDelimiterRow(line: string): boolean {
  if (!line.includes('|')) return false;
  const cells = line.trim().replace(/^\||\|$/g, '');
  return cells.split('|').every((cell) => DELIMITER_CELL.test(cell));
}

export function scanMarkdown(markdown: string): MarkdownUse {
  const lines = proseLines(markdown);
  let tables = 0;
  let inTable = false;
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') inTable = false;
    else if (!inTable && isDelimiterRow(line) && lines[index - 1]?.includes('|')) {
      inTable = true;
      tables += 1;
    }
  }
  const prose = lines.join('\n').replace(CODE_SPAN, '');
  const captured = (pattern: RegExp) => [...prose.matchAll(pattern)].map(([, value = '']) => value);
  return { tables, images: captured(IMAGE), mentions: captured(MENTION).flatMap((ids) => ids.split(',')) };
}
