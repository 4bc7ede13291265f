// The parts of a markdown text for which Feishu can reject a whole card. Read with another parser than the payload's.
import { Lexer, walkTokens, type Token, type Tokens } from 'marked';

export interface MarkdownUse {
  tables: number;
  images: string[];
  links: string[];
  mentions: string[];
}

const MENTION = /<at\s+(?:id|ids|email)=["']?([^\s"'<>]*)/g;
/** A text with none of these needs no parsing, and a card is checked whole after every write. */
const MAY_MATTER = /[|<]|\]\(|\]:/;

export function scanMarkdown(markdown: string): MarkdownUse {
  const use: MarkdownUse = { tables: 0, images: [], links: [], mentions: [] };
  if (!MAY_MATTER.test(markdown)) return use;
  void walkTokens(Lexer.lex(markdown), (token: Token) => {
    const { type, raw, href } = token as Tokens.Generic & { href: string };
    if (type === 'table') use.tables += 1;
    else if (type === 'image') use.images.push(href);
    // A bare address is only text to Feishu.
    else if (type === 'link' && raw.startsWith('[')) use.links.push(href);
    else if (type === 'html')
      for (const [, ids = ''] of raw.matchAll(MENTION)) use.mentions.push(...ids.split(','));
  });
  return use;
}
