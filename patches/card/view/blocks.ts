// Just enough of Markdown's block structure to know where code and tables are.

export interface Block {
  kind: 'text' | 'code' | 'table';
  /** With their line ends: the lines of all blocks, joined, are the source. */
  lines: string[];
  /** For code: the line that closes it, whether or not the source has got that far. */
  closer?: string;
}

const OPENER = /^([ \t>]{0,12})((?:[-*+]|\d{1,3}[.)]) )?(`{3,16}(?!.*`)|~{3,16}(?!~))/;

function closes(line: string, closer: string): boolean {
  const [marker = '', found = ''] = [closer, line].map((text) => text.replace(/^[ \t>]+/, '').trimEnd());
  const depth = (text: string) => text.indexOf(marker.charAt(0));
  return (
    found.length >= marker.length &&
    found === marker.charAt(0).repeat(found.length) &&
    depth(line) < depth(closer) + 4
  );
}

const isTableRule = (line = '') => /^[\s>|:-]+$/.test(line) && line.includes('|') && line.includes('-');

export function parseBlocks(markdown: string): Block[] {
  const lines = markdown.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const blocks: Block[] = [];
  let open: Block | undefined;
  const begin = (block: Block) => (blocks.push(block), block);

  for (const [index, line] of lines.entries()) {
    if (open?.closer !== undefined) {
      open.lines.push(line);
      if (closes(line, open.closer)) open = undefined;
      continue;
    }
    const fence = OPENER.exec(line);
    if (fence) {
      const [, indent = '', bullet = '', marker = ''] = fence;
      open = begin({ kind: 'code', lines: [line], closer: indent + ' '.repeat(bullet.length) + marker });
    } else if (line.includes('|') && !isTableRule(line) && isTableRule(lines[index + 1])) {
      open = begin({ kind: 'table', lines: [line] });
    } else {
      const isBlank = line.trim() === '';
      if (!open || (open.kind === 'table' && isBlank)) open = begin({ kind: 'text', lines: [] });
      open.lines.push(line);
      if (isBlank) open = undefined;
    }
  }
  return blocks;
}
