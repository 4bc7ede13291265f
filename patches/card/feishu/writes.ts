// The requests that change a card. None of them touches the panel itself, so it stays as the reader left it.
import type { ApiRequest } from './api';
import { ELEMENT_IDS } from '../contract/card-parts';
import { controlsElement, PANEL_ID, panelElements, type CardView } from '../view/card-json';

/** In the order in which they matter. `settings` ends the stream, so it comes last. */
export const PARTS = ['content', 'status', 'panel', 'note', 'controls', 'settings'] as const;
export type Part = (typeof PARTS)[number];

export interface Write extends Omit<ApiRequest, 'ids'> {
  /** `confirm` repeats, in a call of its own, the close that a batch has made. */
  kind: 'batch' | 'stream' | 'settings' | 'reopen' | 'confirm';
  parts: Part[];
  elementId?: string;
}

const CARD = '/cardkit/v1/cards/*';

const settingsOf = ({ streaming, summary }: CardView) => ({
  config: { streaming_mode: streaming, summary: { content: summary } },
});

/** Two views show the same in a part if this is equal. */
export function valueOf(view: CardView, part: Part): string | undefined {
  if (part === 'settings') return `${view.streaming} ${view.summary}`;
  if (part === 'controls') return JSON.stringify(view.controls ?? null);
  return part === 'panel' ? view.panel?.body : view[part];
}

/** Which of the parts that come and go the card is taken to have. */
export interface Presence {
  panel: boolean;
  controls: boolean;
}

const insertAfter = (id: string, elements: object[]) => ({
  action: 'add_elements',
  params: { type: 'insert_after', target_element_id: id, elements },
});

function controlsAction({ controls }: CardView, has: Presence): object {
  const id = ELEMENT_IDS.controls;
  if (!controls) return { action: 'delete_elements', params: { element_ids: [id] } };
  const element = controlsElement(controls);
  if (has.controls) return { action: 'update_element', params: { element_id: id, element } };
  return insertAfter(has.panel ? PANEL_ID : ELEMENT_IDS.status, [element]);
}

export function batchWrite(
  view: CardView,
  parts: Part[],
  has: Presence = { panel: false, controls: false },
): Write {
  const actions = parts.map((part) => {
    if (part === 'settings')
      return { action: 'partial_update_setting', params: { settings: settingsOf(view) } };
    if (part === 'controls')
      return controlsAction(view, { ...has, panel: has.panel || parts.includes('panel') });
    if (part === 'panel' && view.panel && !has.panel)
      return insertAfter(ELEMENT_IDS.status, panelElements(view.panel));
    return {
      action: 'partial_update_element',
      params: { element_id: ELEMENT_IDS[part], partial_element: { content: valueOf(view, part) } },
    };
  });
  const data = { actions: JSON.stringify(actions) };
  return { kind: 'batch', parts, method: 'POST', route: `${CARD}/batch_update`, data };
}

/** Feishu types out what is new in the text. It takes no empty text. */
export const streamWrite = (view: CardView, part: Exclude<Part, 'controls' | 'settings'>): Write => ({
  kind: 'stream',
  parts: [part],
  method: 'PUT',
  route: `${CARD}/elements/*/content`,
  elementId: ELEMENT_IDS[part],
  data: { content: valueOf(view, part) || ' ' },
});

export const settingsWrite = (view: CardView): Write => ({
  kind: view.streaming ? 'reopen' : 'settings',
  parts: view.streaming ? [] : ['settings'],
  method: 'PATCH',
  route: `${CARD}/settings`,
  data: { settings: JSON.stringify(settingsOf(view)) },
});
