// The part of CardKit 2.0 that the card uses.
import { ELEMENT_IDS } from '../contract/card-parts';
import { TYPEWRITER } from './pace';

export interface MarkdownElement {
  tag: 'markdown';
  element_id: string;
  content: string;
}

export interface RuleElement {
  tag: 'hr';
  element_id?: string;
}

export interface PanelElement {
  tag: 'collapsible_panel';
  element_id: string;
  expanded: boolean;
  header: {
    title: { tag: 'markdown'; content: string };
    icon: { tag: 'standard_icon'; token: string; size: string };
    icon_position: 'follow_text';
    icon_expanded_angle: number;
  };
  elements: MarkdownElement[];
}

export interface ButtonElement {
  tag: 'button';
  element_id: string;
  type: 'default';
  size: 'small';
  text: { tag: 'plain_text'; content: string };
  behaviors: [{ type: 'callback'; value: object }];
}

export type CardElement = MarkdownElement | RuleElement | PanelElement | ButtonElement;

export interface CardJson {
  schema: '2.0';
  config: {
    streaming_mode?: boolean;
    streaming_config?: typeof TYPEWRITER;
    summary: { content: string };
  };
  header?: { title: { tag: 'plain_text'; content: string }; template: string };
  body: { elements: CardElement[] };
}

/** What one card shows. Every text but `summary` and the header's title is Feishu Markdown. */
export interface CardView {
  header?: { title: string; template: string };
  content: string;
  status: string;
  panel?: { title: string; body: string };
  /** There from the card's creation until it closes. `value` comes back to the plugin with a click. */
  button?: { label: string; value: object };
  note?: string;
  /** The preview in the chat list. */
  summary: string;
  streaming: boolean;
}

export const markdown = (id: string, content: string): MarkdownElement => ({
  tag: 'markdown',
  element_id: id,
  content,
});

export const panelElements = ({ title, body }: { title: string; body: string }): CardElement[] => [
  { tag: 'hr', element_id: 'divider' },
  {
    tag: 'collapsible_panel',
    element_id: 'detailspanel',
    expanded: false,
    header: {
      title: { tag: 'markdown', content: title },
      icon: { tag: 'standard_icon', token: 'down-small-ccm_outlined', size: '16px 16px' },
      icon_position: 'follow_text',
      icon_expanded_angle: -180,
    },
    elements: [markdown(ELEMENT_IDS.panel, body)],
  },
];

const buttonElement = ({ label, value }: { label: string; value: object }): ButtonElement => ({
  tag: 'button',
  element_id: ELEMENT_IDS.button,
  type: 'default',
  size: 'small',
  text: { tag: 'plain_text', content: label },
  behaviors: [{ type: 'callback', value }],
});

export function cardJson(view: CardView): CardJson {
  const { header, content, status, panel, button, note, summary, streaming } = view;
  return {
    schema: '2.0',
    config: {
      ...(streaming && { streaming_mode: true, streaming_config: TYPEWRITER }),
      summary: { content: summary },
    },
    ...(header && {
      header: { title: { tag: 'plain_text', content: header.title }, template: header.template },
    }),
    body: {
      elements: [
        markdown(ELEMENT_IDS.content, content),
        markdown(ELEMENT_IDS.status, status),
        ...(panel ? panelElements(panel) : []),
        ...(button ? [buttonElement(button)] : []),
        ...(note === undefined ? [] : [{ tag: 'hr' as const }, markdown(ELEMENT_IDS.note, note)]),
      ],
    },
  };
}
