// CardKit v1: card entities, their order of writes, and the streaming window.
import { EDITS, isAction, locate, type Action } from './card-edits';
import type { CardJson } from './card-json';
import { checkCard } from './card-rules';
import { invalid, isFields, jsonText, list, object, optionalText, text } from './fields';
import { Refusal, type Call, type Endpoint, type Fields, type Tenant } from './protocol';
import { RateLimiter } from './rate';

export const STREAMING_WINDOW_MS = 600_000;
const CARD_LIFE_MS = 14 * 86_400_000;
const MAX_SEQUENCE = 2 ** 31 - 1;
const MAX_TEXT = 100_000;
const MAX_JSON = 1_000_000;

export interface Card {
  id: string;
  appId?: string;
  createdAt: number;
  /** Replaced by each write, never changed in place. */
  json: CardJson;
  history: { at: number; json: CardJson }[];
  sequence: number;
  uuids: Set<string>;
  streamingSince: number;
  /** Feishu ended the stream itself, and no write has switched it on or off since. */
  timedOut: boolean;
  sent: boolean;
}

/** Lark's own plugin closes a card with `streaming_mode` outside `config`, and Feishu takes that. */
function nested(settings: unknown): unknown {
  if (!isFields(settings) || !('streaming_mode' in settings)) return settings;
  const { streaming_mode, ...rest } = settings;
  return { ...rest, config: { ...(isFields(rest.config) && rest.config), streaming_mode } };
}

export class CardKit {
  readonly cards = new Map<string, Card>();
  readonly #perCard: RateLimiter;

  constructor(private readonly tenant: Tenant) {
    this.#perCard = new RateLimiter(tenant, { calls: 10, perMs: 1000, code: 99991400 });
  }

  endpoints(): Endpoint[] {
    const card = '/cardkit/v1/cards/*';
    const element = `${card}/elements/*`;
    const write = (
      op: Endpoint['op'],
      route: string,
      change: (card: Card, call: Call) => void,
    ): Endpoint => ({
      op,
      route,
      serve: (call) => this.#write(call, change),
    });
    const edit = (op: Endpoint['op'], route: string, action: Action, params: (call: Call) => Fields) =>
      write(op, route, (target, call) => this.#edit(target, [{ action, params: params(call) }]));
    return [
      { op: 'card.create', route: 'POST /cardkit/v1/cards', serve: (call) => this.#create(call) },
      write('card.update', `PUT ${card}`, (target, call) => this.#replace(target, call)),
      write('card.batch', `POST ${card}/batch_update`, (target, call) => this.#batch(target, call)),
      write('element.content', `PUT ${element}/content`, (target, call) => this.#stream(target, call)),
      edit('card.settings', `PATCH ${card}/settings`, 'partial_update_setting', ({ body }) => ({
        settings: nested(jsonText(body, 'settings', MAX_TEXT)),
      })),
      edit('element.add', `POST ${card}/elements`, 'add_elements', ({ body }) => ({
        ...body,
        elements: jsonText(body, 'elements', MAX_JSON),
      })),
      edit('element.replace', `PUT ${element}`, 'update_element', ({ body, ids }) => ({
        element_id: ids[1],
        element: jsonText(body, 'element', MAX_JSON),
      })),
      edit('element.patch', `PATCH ${element}`, 'partial_update_element', ({ body, ids }) => ({
        element_id: ids[1],
        partial_element: jsonText(body, 'partial_element', MAX_JSON),
      })),
      edit('element.delete', `DELETE ${element}`, 'delete_elements', ({ ids }) => ({
        element_ids: [ids[1]],
      })),
    ];
  }

  /** The card, if this app may use it. */
  require(id: unknown, appId: string | undefined): Card {
    const card = this.cards.get(String(id));
    if (!card) throw new Refusal(200740, 'the card entity does not exist');
    if (card.appId !== appId) throw new Refusal(300311, 'the card belongs to another app');
    if (this.tenant.clock.now() - card.createdAt > CARD_LIFE_MS)
      throw new Refusal(200750, 'the card expired');
    return card;
  }

  /** Uses up a write's uuid and sequence. */
  spend({ ids, body }: Call): void {
    const card = this.cards.get(ids[0] ?? '');
    if (!card) return;
    if (typeof body.sequence === 'number') card.sequence = Math.max(card.sequence, body.sequence);
    if (typeof body.uuid === 'string') card.uuids.add(body.uuid);
  }

  /** Ends the window of every card that exists now, for tests on a real clock. */
  expireWindows(): void {
    for (const card of this.cards.values()) card.streamingSince = -Infinity;
  }

  clear(): void {
    this.cards.clear();
    this.#perCard.clear();
  }

  #create({ body, appId }: Call): Fields {
    if (body.type !== 'card_json') throw invalid('type must be card_json');
    const json = checkCard(jsonText(body, 'data', 3_000_000), this.tenant);
    const now = this.tenant.clock.now();
    const id = this.tenant.newId('7');
    this.cards.set(id, {
      id,
      appId,
      json,
      createdAt: now,
      history: [{ at: now, json }],
      sequence: 0,
      uuids: new Set(),
      streamingSince: now,
      timedOut: false,
      sent: false,
    });
    return { data: { card_id: id } };
  }

  #write(call: Call, change: (card: Card, call: Call) => void): Fields {
    const { sequence } = call.body;
    if (
      typeof sequence !== 'number' ||
      !Number.isInteger(sequence) ||
      sequence < 1 ||
      sequence > MAX_SEQUENCE
    ) {
      throw invalid('sequence must be a positive int32');
    }
    const uuid = optionalText(call.body, 'uuid', 64);
    const card = this.require(call.ids[0], call.appId);
    this.#perCard.take(card.id);
    if (uuid && card.uuids.has(uuid)) throw new Refusal(200770, 'this uuid has been used');
    if (sequence <= card.sequence) throw new Refusal(300317, 'sequence number compare failed');
    if (this.tenant.switches.rejectedWriteIsSpent) this.spend(call);
    this.#noticeTimeout(card, call);
    change(card, call);
    this.spend(call);
    return { data: {} };
  }

  #noticeTimeout(card: Card, { op }: Call): void {
    const { clock, switches } = this.tenant;
    if (!card.json.config?.streaming_mode || clock.now() - card.streamingSince < STREAMING_WINDOW_MS) return;
    this.#commit(card, { ...card.json, config: { ...card.json.config, streaming_mode: false } });
    card.timedOut = true;
    if (op === 'element.content' || switches.timeoutHitsAnyWrite) {
      throw new Refusal(op === 'element.add' ? 200510 : 200850, 'card streaming timeout');
    }
  }

  #stream(card: Card, { body, ids }: Call): void {
    const content = text(body, 'content', MAX_TEXT);
    if (!card.json.config?.streaming_mode) throw new Refusal(300309, 'streaming mode is closed');
    const draft = structuredClone(card.json);
    const { element } = locate(draft, ids[1], 300313);
    if (element.tag !== 'markdown' && element.tag !== 'plain_text') {
      throw new Refusal(300310, 'only text elements can be streamed to');
    }
    if (this.tenant.switches.showsStreamed) element.content = content;
    this.#commit(card, checkCard(draft, this.tenant));
  }

  #replace(card: Card, { body }: Call): void {
    const given = object(body.card, 'card');
    if (given.type !== 'card_json') throw invalid('card.type must be card_json');
    const json = checkCard(jsonText(given, 'data', MAX_JSON), this.tenant);
    this.#commit(card, json, json.config?.streaming_mode ?? false);
  }

  #batch(card: Card, { body }: Call): void {
    const asked = list(jsonText(body, 'actions', MAX_JSON), 'actions').map((entry) => {
      const { action, params } = object(entry, 'an action');
      if (!isAction(action)) throw new Refusal(10002, `unknown action ${String(action)}`);
      return { action, params: object(params, 'params') };
    });
    if (asked.length === 0) throw new Refusal(10002, 'actions is empty');
    const steps = asked.filter(
      ({ action }) => this.tenant.switches.batchCloses || action !== 'partial_update_setting',
    );
    try {
      if (this.tenant.switches.atomicBatch) this.#edit(card, steps);
      else for (const step of steps) this.#edit(card, [step]);
    } catch (error) {
      // A batch has one code for any id that it cannot find.
      const missing = error instanceof Refusal && [300121, 300314].includes(error.code);
      throw missing ? new Refusal(300313, error.message) : error;
    }
  }

  #edit(card: Card, steps: { action: Action; params: Fields }[]): void {
    const draft = structuredClone(card.json);
    let streaming: unknown;
    for (const { action, params } of steps) {
      EDITS[action](draft, params);
      const config = isFields(params.settings) && params.settings.config;
      if (isFields(config)) streaming = config.streaming_mode ?? streaming;
      try {
        checkCard(draft, this.tenant);
      } catch (error) {
        const wrapped = action === 'add_elements' && error instanceof Refusal && error.code > 300000;
        throw wrapped ? new Refusal(300315, `ErrCode: ${error.code}; ErrMsg: ${error.message}`) : error;
      }
    }
    this.#commit(card, draft, streaming);
  }

  /** `streaming` is what the write itself asked for, if anything. */
  #commit(card: Card, json: CardJson, streaming?: unknown): void {
    const { clock, switches } = this.tenant;
    const wasOn = card.json.config?.streaming_mode === true;
    if (streaming === true && !wasOn && !switches.reopen)
      throw new Refusal(300122, 'streaming cannot resume');
    if (streaming === true && (!wasOn || switches.renewWhileOpen)) card.streamingSince = clock.now();
    if (streaming !== undefined) card.timedOut = false;
    card.json = json;
    card.history.push({ at: clock.now(), json });
  }
}
