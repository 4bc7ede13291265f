import { ChevronDown } from 'lucide-react';
import type { CardElement, CardJson } from '../../patches/card/mockup/preview';
import { ELEMENT_IDS } from '../../patches/card/contract/card-parts';
import { Markdown } from './Markdown';

export type CardLook = Pick<CardJson, 'header' | 'body'>;

const PARTS = new Map(Object.entries(ELEMENT_IDS).map(([part, id]) => [id, part]));

function Element({ element }: { element: CardElement }) {
  switch (element.tag) {
    case 'markdown':
      return <Markdown source={element.content} part={PARTS.get(element.element_id)} />;
    case 'hr':
      return <hr />;
    case 'button':
      return (
        <span className="chat-card-button" data-part="button">
          {element.text.content}
        </span>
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
  elements.map((element, index) => <Element key={element.element_id ?? index} element={element} />);

/** Draws CardKit JSON. */
export function Card({ card: { header, body } }: { card: CardLook }) {
  return (
    <div className="chat-card">
      {header && <div className="chat-card-header">{header.title.content}</div>}
      <div className="chat-card-body">
        <Elements elements={body.elements} />
      </div>
    </div>
  );
}
