// The part of CardKit 2.0 that the card uses.
import { ELEMENT_IDS } from '../contract/card-parts';
import { TYPEWRITER } from './pace';

export interface MarkdownElement {
  tag: 'markdown';
  element_id?: string;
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

/** Feishu reads no markup in it, and wraps its lines, which it does not do in a code block. */
export interface TextElement {
  tag: 'div';
  text: { tag: 'plain_text'; content: string };
}

export interface ButtonElement {
  tag: 'button';
  type: Button['style'];
  text: { tag: 'plain_text'; content: string };
  behaviors: [{ type: 'callback'; value: object }];
}

export interface ColumnsElement {
  tag: 'column_set';
  element_id?: string;
  flex_mode: 'none' | 'flow';
  columns: { tag: 'column'; width: 'auto' | 'weighted'; weight?: number; elements: CardElement[] }[];
}

export type CardElement =
  MarkdownElement | TextElement | RuleElement | PanelElement | ButtonElement | ColumnsElement;

export interface Button {
  label: string;
  style: 'default' | 'primary' | 'danger';
  /** Comes back to the plugin with a click. */
  value: object;
}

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
  /** Buttons, and what they are about. */
  controls?: CardElement[];
  note?: string;
  /** The preview in the chat list. */
  summary: string;
  streaming: boolean;
}

export const PANEL_ID = 'detailspanel';

export const markdown = (id: string | undefined, content: string): MarkdownElement => ({
  tag: 'markdown',
  element_id: id,
  content,
});

export const panelElements = ({ title, body }: { title: string; body: string }): CardElement[] => [
  { tag: 'hr', element_id: 'divider' },
  {
    tag: 'collapsible_panel',
    element_id: PANEL_ID,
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

export const plainText = (content: string): TextElement => ({
  tag: 'div',
  text: { tag: 'plain_text', content },
});

export const buttonElement = ({ label, style, value }: Button): ButtonElement => ({
  tag: 'button',
  type: style,
  text: { tag: 'plain_text', content: label },
  behaviors: [{ type: 'callback', value }],
});

/** It wraps on a narrow screen. */
export const buttonRow = (buttons: Button[]): ColumnsElement => ({
  tag: 'column_set',
  flex_mode: 'flow',
  columns: buttons.map((button) => ({ tag: 'column', width: 'auto', elements: [buttonElement(button)] })),
});

/** One element, so that one action adds, replaces or deletes all of it. */
export const controlsElement = (elements: CardElement[]): ColumnsElement => ({
  tag: 'column_set',
  element_id: ELEMENT_IDS.controls,
  flex_mode: 'none',
  columns: [{ tag: 'column', width: 'weighted', weight: 1, elements }],
});

export function cardJson(view: CardView): CardJson {
  const { header, content, status, panel, controls, note, summary, streaming } = view;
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
        ...(controls ? [controlsElement(controls)] : []),
        ...(note === undefined ? [] : [{ tag: 'hr' as const }, markdown(ELEMENT_IDS.note, note)]),
      ],
    },
  };
}
