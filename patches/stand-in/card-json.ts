// Card JSON 2.0, as far as the stand-in looks into it.

export interface CardElement {
  tag: string;
  element_id?: string;
  content?: string;
  elements?: CardElement[];
  columns?: CardElement[];
  [property: string]: unknown;
}

export interface CardJson {
  schema: '2.0';
  config?: { streaming_mode?: boolean; summary?: { content?: string }; [property: string]: unknown };
  card_link?: unknown;
  header?: { title?: CardElement; template?: string };
  body: { elements: CardElement[] };
}

export interface Place {
  element: CardElement;
  siblings: CardElement[];
  index: number;
}

/** Every element in reading order, those inside containers included. */
export function* places(siblings: CardElement[]): Generator<Place> {
  for (const [index, element] of siblings.entries()) {
    yield { element, siblings, index };
    yield* places(element.elements ?? element.columns ?? []);
  }
}

export function findElement(card: CardJson, id: unknown): Place | undefined {
  if (typeof id !== 'string') return undefined;
  for (const place of places(card.body.elements)) if (place.element.element_id === id) return place;
  return undefined;
}
