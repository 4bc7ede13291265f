import { ChevronDown } from 'lucide-react';
import type { CardElement, CardJson } from '../../patches/card/mockup/preview';
import { ELEMENT_IDS } from '../../patches/card/contract/card-parts';
import { Markdown } from './Markdown';

export type CardContent = Pick<CardJson, 'header' | 'body'>;

const PARTS = new Map(Object.entries(ELEMENT_IDS).map(([part, id]) => [id, part]));

function Element({ element }: { element: CardElement }) {
  switch (element.tag) {
    case 'markdown':
      return <Markdown source={element.content} part={PARTS.get(element.element_id ?? '')} />;
    case 'hr':
      return <hr />;
    case 'div':
      return <p className="chat-card-text">{element.text.content}</p>;
    case 'button':
      return <span className={`chat-card-button ${element.type}`}>{element.text.content}</span>;
    case 'column_set':
      return (
        <div
          className={`chat-card-columns ${element.flex_mode}`}
          data-part={PARTS.get(element.element_id ?? '')}
        >
          <Elements elements={element.columns.flatMap(({ elements }) => elements)} />
        </div>
      );
    case 'collapsible_panel':
      return (
        <details open={element.expanded}>
          <summary>
            <Markdown source={element.header.title.content} />
            <ChevronDown aria-hidden />
          </summary>
          <Elements elements={element.elements} />
        </details>
      );
  }
}

// Keyed by id, so that an open panel stays open while the card changes around it, as in Feishu.
const Elements = ({ elements }: { elements: CardElement[] }) =>
  elements.map((element, index) => (
    <Element key={('element_id' in element && element.element_id) || index} element={element} />
  ));

/** Draws CardKit JSON. */
export function Card({ card: { header, body } }: { card: CardContent }) {
  return (
    <div className="chat-card">
      {header && <div className="chat-card-header">{header.title.content}</div>}
      <div className="chat-card-body">
        <Elements elements={body.elements} />
      </div>
    </div>
  );
}
