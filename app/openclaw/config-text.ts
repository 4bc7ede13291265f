// Edits a config file in place, so that its comments, layout and encoding stay. JSON5 is a subset of JavaScript,
// so acorn tells where each value and comma is. Import this file lazily: acorn is slow to load.
import { parseExpressionAt, tokTypes, type AnyNode, type Node, type Token } from 'acorn';
import { withValue, type Edit } from './config-edit';

interface Document {
  text: string;
  root: AnyNode;
  commas: Token[];
}

/** Replaces the text from `start` to `end`. */
type Splice = [start: number, end: number, text: string];

const LINE_BREAK = /\r\n?|\n/;

/** The text keeps its byte order mark. Bytes that are not UTF-8, such as comments in GBK, pass through as Latin-1. */
function decode(bytes: Buffer): { text: string; encode: (text: string) => Buffer } {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'feff')
    return {
      text: Buffer.from(bytes).swap16().toString('utf16le'),
      encode: (text) => Buffer.from(text, 'utf16le').swap16(),
    };
  const isUtf8 = Buffer.from(bytes.toString()).equals(bytes);
  const encoding = mark === 'fffe' ? 'utf16le' : isUtf8 ? 'utf8' : 'latin1';
  return { text: bytes.toString(encoding), encode: (text) => Buffer.from(text, encoding) };
}

function parse(text: string): Document {
  const tokens: Token[] = [];
  const root = parseExpressionAt(text, 0, { ecmaVersion: 2022, onToken: tokens });
  return { text, root, commas: tokens.filter(({ type }) => type === tokTypes.comma) };
}

const literalOf = (node: AnyNode) =>
  node.type === 'Identifier' ? node.name : node.type === 'Literal' ? node.value : undefined;

function entriesOf(node: AnyNode): AnyNode[] {
  if (node.type === 'ObjectExpression') return node.properties;
  return node.type === 'ArrayExpression' ? node.elements.filter((item) => item !== null) : [];
}

/** Follows the path as far as the file has it. Of a repeated key, the last counts. */
function find(root: AnyNode, path: string[]) {
  let found: { node: AnyNode; parent?: AnyNode; property?: AnyNode } = { node: root };
  for (const [index, key] of path.entries()) {
    const property = entriesOf(found.node)
      .filter((entry) => entry.type === 'Property')
      .findLast((entry) => literalOf(entry.key) === key);
    if (!property) return { ...found, missing: path.slice(index) };
    found = { node: property.value, parent: found.node, property };
  }
  return { ...found, missing: [] };
}

/** On one line, and as plain JSON unless it stands beside a string in single quotes. */
function format({ text }: Document, value: unknown, beside?: Node): string {
  const json = JSON.stringify(value, null, 1).replace(/\n */g, ' ');
  return beside && text[beside.start] === "'" ? json.replace(/^"([^'\\]*)"$/, "'$1'") : json;
}

const commaBetween = ({ commas }: Document, start: number, end: number) =>
  commas.find((comma) => comma.start >= start && comma.end <= end);

/** The new entry goes after the last one's comments, which stay with what they describe. */
function append(document: Document, container: AnyNode, entry: string): Splice[] {
  const { text } = document;
  const last = entriesOf(container).at(-1);
  if (!last) return [[container.start + 1, container.start + 1, entry]];

  const hasTrailingComma = commaBetween(document, last.end, container.end) !== undefined;
  const tail = text.slice(last.end, container.end - 1);
  const commentsEnd = tail.trimEnd().length;
  const lineBreak = LINE_BREAK.exec(tail.slice(commentsEnd));
  const lastLine = text.slice(0, last.start).split(LINE_BREAK).at(-1) ?? '';
  const gap = lineBreak ? lineBreak[0] + lastLine.replace(/[^ \t].*/s, '') : ' ';
  const at = last.end + commentsEnd + (lineBreak?.index ?? 0);
  if (hasTrailingComma) return [[at, at, `${gap}${entry},`]];
  return [
    [last.end, last.end, ','],
    [at, at, gap + entry],
  ];
}

/** Takes out the entry and one comma, and the line if nothing else is on it. */
function remove(document: Document, container: AnyNode, entry: AnyNode): Splice[] {
  const { text } = document;
  const entries = entriesOf(container);
  const [previous, next] = [-1, 1].map((step) => entries[entries.indexOf(entry) + step]);
  const ownComma = commaBetween(document, entry.end, next?.start ?? container.end);
  const comma = ownComma ?? (previous && commaBetween(document, previous.end, entry.start));
  const isCommaAdjacent = comma?.start === entry.end;

  let [start, end] = [entry.start, entry.end + (isCommaAdjacent ? 1 : 0)];
  const before = text.slice(0, start);
  const [, lineBreak = '', indent = ''] =
    /(\r\n?|\n)?([ \t]*)$/.exec(before.slice(before.trimEnd().length)) ?? [];
  const [, spaces = '', lineEnd] = /^([ \t]*)(\r\n?|\n)?/.exec(text.slice(end)) ?? [];
  if (lineBreak && lineEnd) [start, end] = [start - indent.length, end + spaces.length + lineEnd.length];
  else if (lineBreak || !previous) end += spaces.length;
  else start -= indent.length;

  const splices: Splice[] = [[start, end, '']];
  if (comma && !isCommaAdjacent) splices.push([comma.start, comma.end, '']);
  return splices.sort(([a], [b]) => a - b);
}

/** In the order of the text. */
function splicesFor(document: Document, edit: Edit): Splice[] {
  const { node, parent, property, missing } = find(document.root, edit.path);
  const [missingKey, ...below] = missing;
  if ('remove' in edit) {
    const item = entriesOf(node).find((entry) => literalOf(entry) === edit.remove);
    return item && !missingKey ? remove(document, node, item) : [];
  }
  const value = 'add' in edit ? [edit.add] : edit.value;
  if (value === undefined) return parent && property && !missingKey ? remove(document, parent, property) : [];
  if (missingKey !== undefined) {
    const entry = `${format(document, missingKey)}: ${format(document, withValue(undefined, below, value))}`;
    return append(document, node, entry);
  }
  if ('add' in edit) return append(document, node, format(document, edit.add, entriesOf(node).at(-1)));
  return [[node.start, node.end, format(document, value, node)]];
}

function editText(text: string, edit: Edit): string {
  const edited = splicesFor(parse(text), edit).reduceRight(
    (result, [start, end, inserted]) => result.slice(0, start) + inserted + result.slice(end),
    text,
  );
  // A list may have the item more than once.
  return 'remove' in edit && edited !== text ? editText(edited, edit) : edited;
}

export function editFile(bytes: Buffer, edit: Edit): Buffer {
  const { text, encode } = decode(bytes);
  return encode(editText(text, edit));
}

/** The line on which a person would make the edit. */
export function lineOfEdit(bytes: Buffer, edit: Edit): number {
  const { text } = decode(bytes);
  const { node } = find(parse(text).root, edit.path);
  const item =
    'remove' in edit ? entriesOf(node).find((entry) => literalOf(entry) === edit.remove) : undefined;
  return text.slice(0, (item ?? node).start).split(LINE_BREAK).length;
}
