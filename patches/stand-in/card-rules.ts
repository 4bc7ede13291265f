// What Feishu demands of a card as a whole, checked after every change to it.
import type { CardJson } from './card-json';
import { byteLength, isFields, list, object } from './fields';
import { scanMarkdown, type MarkdownUse } from './markdown';
import { Refusal, type Fields, type Tenant } from './protocol';

export const MAX_CARD_BYTES = 30_000;
const MAX_ELEMENTS = 200;
const MAX_NESTING = 5;
const ELEMENT_ID = /^[A-Za-z][A-Za-z0-9_]{0,19}$/;

const names = (spaced: string) => new Set(spaced.split(' '));
const LAYOUT = 'direction padding horizontal_spacing horizontal_align vertical_spacing vertical_align';
const PARTS = {
  card: names('schema config card_link header body'),
  // `wide_screen_mode` is of schema 1.0, but Lark's own plugin closes every card with it.
  config: names(
    'streaming_mode streaming_config summary locales enable_forward update_multi width_mode ' +
      'use_custom_translation enable_forward_interaction style wide_screen_mode',
  ),
  streaming_config: names('print_frequency_ms print_step print_strategy'),
  summary: names('content i18n_content'),
  header: names('title subtitle text_tag_list i18n_text_tag_list template icon padding'),
  body: names(`elements ${LAYOUT}`),
  panelHeader: names(
    'title background_color width vertical_align padding icon icon_position icon_expanded_angle',
  ),
};
const element = (spaced: string) => names(`tag element_id margin ${spaced}`);
const TAGS = new Map([
  ['markdown', element('content i18n_content text_size text_align icon href')],
  ['plain_text', element('content i18n_content text_size text_color text_align lines')],
  ['hr', element('')],
  ['standard_icon', element('token color size')],
  ['collapsible_panel', element(`expanded background_color header border elements ${LAYOUT}`)],
]);
/** Valid in 2.0, but not used for replies, so their properties are taken on trust. */
const OTHER_TAGS = names(
  'div lark_md img img_combination button column_set column form interactive_container input overflow ' +
    'select_static multi_select_static select_person multi_select_person date_picker picker_time ' +
    'picker_datetime select_img checker person person_list chart table text_tag custom_icon',
);

const rejected = (inner: number, what: string) => new Refusal(200220, `ErrCode: ${inner}; ErrMsg: ${what}`);

function only(value: unknown, allowed: Set<string>, where: string): Fields {
  const fields = object(value, where);
  const unknown = Object.keys(fields).find((name) => !allowed.has(name));
  if (unknown) throw rejected(200621, `unknown property ${unknown} in ${where}`);
  return fields;
}

export function checkConfig(value: unknown): void {
  const config = only(value, PARTS.config, 'config');
  if (config.update_multi === false) throw new Refusal(300302, 'update_multi cannot be false');
  if (config.summary !== undefined) {
    if (!isFields(config.summary)) throw new Refusal(300122, 'summary must be an object');
    only(config.summary, PARTS.summary, 'summary');
  }
  if (config.streaming_config === undefined) return;
  const typewriter = only(config.streaming_config, PARTS.streaming_config, 'streaming_config');
  for (const name of ['print_frequency_ms', 'print_step']) {
    if (name in typewriter && !Number.isInteger(object(typewriter[name], name).default)) {
      throw rejected(200621, `${name} needs a whole number as its default`);
    }
  }
}

/** Every object with a tag counts as an element, wherever it sits. */
function* tagged(value: unknown, depth = 0): Generator<Fields> {
  if (typeof value !== 'object' || value === null) return;
  if (isFields(value) && 'tag' in value) {
    if ('elements' in value || 'columns' in value) depth += 1;
    if (depth > MAX_NESTING) throw rejected(11310, `containers nest deeper than ${MAX_NESTING}`);
    yield value;
  }
  for (const child of Object.values(value)) yield* tagged(child, depth);
}

function checkChildren(children: unknown): void {
  if (list(children, 'elements').some((child) => !isFields(child) || !('tag' in child))) {
    throw rejected(200621, 'an element has no tag');
  }
}

function checkElement(fields: Fields): void {
  const tag = String(fields.tag);
  const allowed = TAGS.get(tag);
  if (allowed) only(fields, allowed, tag);
  else if (!OTHER_TAGS.has(tag)) throw rejected(200861, `cards of schema 2.0 have no tag ${tag}`);
  if (tag === 'collapsible_panel') only(fields.header, PARTS.panelHeader, 'the header of a panel');
  if ((tag === 'markdown' || tag === 'plain_text') && typeof fields.content !== 'string') {
    throw rejected(200621, `${tag} needs a content`);
  }
  checkChildren(fields.elements ?? fields.columns ?? []);
}

function checkIds(elements: Fields[]): void {
  const seen = new Set<string>();
  for (const { element_id: id } of elements) {
    if (id === undefined) continue;
    if (typeof id !== 'string' || !ELEMENT_ID.test(id)) throw new Refusal(10002, 'invalid element_id');
    if (seen.has(id)) throw new Refusal(300301, `duplicate element_id ${id}`);
    seen.add(id);
  }
}

export function checkLinks({ links }: MarkdownUse): void {
  if (links.some((link) => !/^(?:https?|tel):\/\//i.test(link))) {
    throw new Refusal(230001, 'invalid href: the scheme is not on the whitelist');
  }
}

export function checkAudit(serialised: string, { switches }: Tenant): void {
  if (switches.audit?.test(serialised)) throw new Refusal(230028, 'The messages do NOT pass the audit.');
}

function checkMarkdown(elements: Fields[], { switches, people, images }: Tenant): void {
  const uses = elements.filter(({ tag }) => tag === 'markdown').map((e) => scanMarkdown(String(e.content)));
  const perElement = switches.tableLimit ?? Infinity;
  const perCard = perElement === 4 ? 5 : perElement;
  const tables = uses.map((use) => use.tables);
  if (tables.some((count) => count > perElement) || tables.reduce((a, b) => a + b, 0) > perCard) {
    throw rejected(11310, 'card table number over limit');
  }
  if (uses.some((use) => use.images.some((key) => !images.has(key)))) {
    throw rejected(200570, 'card contains invalid image keys');
  }
  uses.forEach(checkLinks);
  const mayMention = (id: string) => (id === 'all' ? switches.mentionAll : people.has(id));
  if (!uses.every((use) => use.mentions.every(mayMention))) {
    throw rejected(100290, 'there is an invalid user resource (at/person) in your card');
  }
}

export function checkCard(value: unknown, tenant: Tenant): CardJson {
  if (!isFields(value) || Object.keys(value).length === 0) throw new Refusal(300307, 'the card is empty');
  if (value.schema !== '2.0') throw new Refusal(300303, 'only schema 2.0 is supported');
  if (byteLength(JSON.stringify(value)) > MAX_CARD_BYTES) throw new Refusal(200860, 'the card is too large');
  only(value, PARTS.card, 'the card');
  if (value.config !== undefined) checkConfig(value.config);
  if (value.header !== undefined) only(value.header, PARTS.header, 'header');
  checkChildren(only(value.body, PARTS.body, 'body').elements);
  const elements = [...tagged(value)];
  if (elements.length > MAX_ELEMENTS) throw new Refusal(300305, `over ${MAX_ELEMENTS} elements`);
  elements.forEach(checkElement);
  checkIds(elements);
  checkMarkdown(elements, tenant);
  if (tenant.switches.audit) checkAudit(JSON.stringify(value), tenant);
  return value as unknown as CardJson;
}
