// Highlights syntax and search matches in one line of JavaScript, so that only visible lines cost anything.
import jsTokens, { type Token } from 'js-tokens';
import { searchPattern } from './lines';

export type Colour = 'keyword' | 'string' | 'number' | 'comment' | 'plain';

export interface Segment {
  text: string;
  colour: Colour;
  isMatch: boolean;
}

const KEYWORDS = new Set(
  `async await break case catch class const continue default delete do else export extends false finally for from function
   if import in instanceof let new null of return static super switch this throw true try typeof undefined var void while yield`.split(
    /\s+/,
  ),
);

/** A longer line, such as minified code, is left plain. */
const MAX_HIGHLIGHTED_LENGTH = 2000;
const INSIDE_COMMENT = /^\s*\*(?:\s|\/|$)/;

function colourOf({ type, value }: Token): Colour {
  if (type === 'IdentifierName') return KEYWORDS.has(value) ? 'keyword' : 'plain';
  if (type === 'NumericLiteral') return 'number';
  if (type.endsWith('Comment')) return 'comment';
  return /String|Template|RegularExpression/.test(type) ? 'string' : 'plain';
}

function tokenize(line: string): [string, Colour][] {
  if (line.length > MAX_HIGHLIGHTED_LENGTH) return [[line, 'plain']];
  if (INSIDE_COMMENT.test(line)) return [[line, 'comment']];
  return Array.from(jsTokens(line), (token) => [token.value, colourOf(token)]);
}

export function highlightLine(line: string, query: string): Segment[] {
  const matched = new Uint8Array(line.length);
  if (query)
    for (const { index, 0: found } of line.matchAll(searchPattern(query)))
      matched.fill(1, index, index + found.length);

  const result: Segment[] = [];
  let at = 0;
  for (const [text, colour] of tokenize(line)) {
    for (const char of text) {
      const isMatch = matched[at] === 1;
      const last = result.at(-1);
      if (last?.colour === colour && last.isMatch === isMatch) last.text += char;
      else result.push({ text: char, colour, isMatch });
      at += char.length;
    }
  }
  return result;
}
