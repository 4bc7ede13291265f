// Feishu's Markdown as React elements. No string becomes HTML, and a link only looks like one.
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { Fragment, memo, type ReactNode } from 'react';
import { ASKER } from '../../patches/card/mockup/preview';
import { personTag } from '../../patches/card/view/escape';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00a0' };

const decode = (text: string) =>
  text.replace(/&(?:#(\d{1,5})|(\w+));/g, (whole, code?: string, name: string = '') =>
    code ? String.fromCodePoint(Number(code)) : (ENTITIES[name] ?? whole),
  );

const renderRow = (cells: Tokens.TableCell[], key?: number) => (
  <tr key={key}>
    {cells.map(({ header, tokens }, index) =>
      header ? <th key={index}>{renderTokens(tokens)}</th> : <td key={index}>{renderTokens(tokens)}</td>,
    )}
  </tr>
);

function renderToken(token: MarkedToken): ReactNode {
  switch (token.type) {
    case 'paragraph':
      return <p>{renderTokens(token.tokens)}</p>;
    case 'heading':
      return (
        <p>
          <strong>{renderTokens(token.tokens)}</strong>
        </p>
      );
    case 'strong':
    case 'em':
    case 'del':
    case 'blockquote':
      return <token.type>{renderTokens(token.tokens)}</token.type>;
    case 'list': {
      const items = token.items.map((item, index) => <li key={index}>{renderTokens(item.tokens)}</li>);
      return token.ordered ? <ol start={token.start || 1}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'table':
      return (
        <table>
          <thead>{renderRow(token.header)}</thead>
          <tbody>{token.rows.map(renderRow)}</tbody>
        </table>
      );
    case 'link':
      return <span className="chat-link">{renderTokens(token.tokens)}</span>;
    case 'code':
      return <pre>{token.text}</pre>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'br':
    case 'hr':
      return <token.type />;
    case 'text':
      return token.tokens ? renderTokens(token.tokens) : decode(token.raw);
    case 'escape':
      return token.text;
    case 'space':
      return null;
    default:
      return token.raw;
  }
}

/** The name that these tokens stand for, if they are the card's tag for a person. */
const personName = (open?: Token, close?: Token) =>
  Object.values(ASKER).find(({ id }) => personTag(id) === `${open?.raw}${close?.raw}`)?.name;

/** The only tags that the cards use are `<font color='grey'>` and `<person>`. */
function renderTokens(tokens: Token[]): ReactNode[] {
  const nodes: ReactNode[] = [];
  let isGrey = false;
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'html' && /^<\/?font\b[^<>]*>$/.test(token.raw)) {
      isGrey = !token.raw.startsWith('</');
      continue;
    }
    if (personName(tokens[index - 1], token)) continue;
    const name = personName(token, tokens[index + 1]);
    const node = name ? <span className="chat-link">{name}</span> : renderToken(token as MarkedToken);
    nodes.push(
      isGrey ? (
        <span key={index} className="muted">
          {node}
        </span>
      ) : (
        <Fragment key={index}>{node}</Fragment>
      ),
    );
  }
  return nodes;
}

export const Markdown = memo(function Markdown({ source, part }: { source: string; part?: string }) {
  return (
    source && (
      <div className="markdown" data-part={part}>
        {renderTokens(Lexer.lex(source, { gfm: true, breaks: true }))}
      </div>
    )
  );
});
