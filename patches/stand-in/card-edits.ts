// The five changes that a batch can hold. Each has an endpoint of its own as well.
import { findElement, type CardElement, type CardJson, type Place } from './card-json';
import { checkConfig } from './card-rules';
import { invalid, list, object } from './fields';
import { Refusal, type Fields } from './protocol';

export type Edit = (card: CardJson, params: Fields) => void;

export function locate(card: CardJson, id: unknown, code: number): Place {
  const place = findElement(card, id);
  if (!place) throw new Refusal(code, `not find elementID : ${String(id)}`);
  return place;
}

// The card is checked as a whole after each edit, which is what makes this cast safe.
const asElement = (value: unknown) => object(value, 'element') as CardElement;

export const EDITS = {
  partial_update_setting(card, params) {
    const { config, card_link: link, ...rest } = object(params.settings, 'settings');
    if (Object.keys(rest).length > 0 || (!config && !link)) {
      throw new Refusal(300122, 'settings take config and card_link');
    }
    if (link) card.card_link = link;
    if (!config) return;
    checkConfig(config);
    card.config = { ...card.config, ...config };
  },

  add_elements(card, { type, target_element_id: target, elements }) {
    const added = list(elements, 'elements').map(asElement);
    if (type === 'append') {
      const children = target ? locate(card, target, 300315).element.elements : card.body.elements;
      if (!children) throw new Refusal(300315, 'the target is not a container');
      children.push(...added);
    } else if (type === 'insert_before' || type === 'insert_after') {
      const { siblings, index } = locate(card, target, 300315);
      siblings.splice(type === 'insert_after' ? index + 1 : index, 0, ...added);
    } else throw invalid('type');
  },

  delete_elements(card, params) {
    for (const id of list(params.element_ids, 'element_ids')) {
      const { siblings, index } = locate(card, id, 300314);
      siblings.splice(index, 1);
    }
  },

  partial_update_element(card, params) {
    const { element } = locate(card, params.element_id, 300313);
    const changes = object(params.partial_element, 'partial_element');
    if ('tag' in changes && changes.tag !== element.tag) throw new Refusal(300312, 'tag cannot be changed');
    Object.assign(element, changes);
  },

  update_element(card, params) {
    const { siblings, index } = locate(card, params.element_id, 300121);
    siblings[index] = asElement(params.element);
  },
} satisfies Record<string, Edit>;

export type Action = keyof typeof EDITS;

export const isAction = (name: unknown): name is Action =>
  typeof name === 'string' && Object.hasOwn(EDITS, name);
