// IM v1: messages, threads, reactions and uploads.
import { checkAudit, checkCard, checkLinks, MAX_CARD_BYTES } from './card-rules';
import type { Card, CardKit } from './cardkit';
import { byteLength, invalid, isFields, jsonText, object, optionalText, text } from './fields';
import { scanMarkdown } from './markdown';
import { Refusal, type Call, type Endpoint, type Fields, type Tenant } from './protocol';
import { RateLimiter } from './rate';
import { plainText, viewMessage } from './view';

const MAX_TEXT_BYTES = 150_000;
const MAX_IMAGE_BYTES = 10 * 1024 * 1024;
/** PNG, JPEG, GIF, WEBP and BMP. */
const IMAGE_START = /^(?:\x89PNG|\xff\xd8\xff|GIF8|RIFF.{4}WEBP|BM)/s;
const MAX_EDITS = 20;
const UUID_LIFE_MS = 3_600_000;
const TYPES = new Set(['text', 'post', 'interactive', 'image', 'file', 'audio', 'media', 'sticker']);

export interface Message {
  id: string;
  at: number;
  chatId: string;
  from: { type: 'user' | 'app'; id: string };
  type: string;
  content: Fields;
  /** The entity that it shows, if it was sent by `card_id`. */
  card?: Card;
  replyTo?: string;
  rootId?: string;
  threadId?: string;
  recalledAt?: number;
  edits: number;
  /** Reaction id to emoji. */
  reactions: Map<string, string>;
}

/** Something that a person writes. Without `group` it is a direct chat. */
export interface Inbound {
  id?: string;
  chatId?: string;
  userId?: string;
  group?: boolean;
  text?: string;
  /** The message whose thread this one joins. */
  threadOf?: string;
}

type Placement = Pick<Message, 'chatId' | 'replyTo' | 'rootId' | 'threadId'>;

export class Messages {
  readonly all = new Map<string, Message>();
  /** File key to the form that was uploaded. */
  readonly files = new Map<string, Fields>();
  readonly #groups = new Set<string>();
  readonly #directChats = new Map<string, string>();
  readonly #byUuid = new Map<string, Message>();
  readonly #perChat: RateLimiter;

  constructor(
    private readonly tenant: Tenant,
    private readonly cardKit: CardKit,
  ) {
    this.#perChat = new RateLimiter(tenant, { calls: 5, perMs: 1000, code: 230020 });
  }

  endpoints(): Endpoint[] {
    const one = '/im/v1/messages/*';
    const data = (op: Endpoint['op'], route: string, serve: (call: Call) => Fields | void): Endpoint => ({
      op,
      route,
      serve: (call) => ({ data: serve(call) ?? {} }),
    });
    return [
      data('message.send', 'POST /im/v1/messages', (call) => this.#send(call)),
      data('message.reply', `POST ${one}/reply`, (call) => this.#reply(call)),
      data('message.get', `GET ${one}`, (call) => ({ items: [describeAsAsked(this.#require(call), call)] })),
      data('message.list', 'GET /im/v1/messages', (call) => this.#list(call)),
      data('message.edit', `PUT ${one}`, (call) => this.#edit(call)),
      data('message.patch', `PATCH ${one}`, (call) => this.#edit(call)),
      data('message.recall', `DELETE ${one}`, (call) => this.#recall(call)),
      data('reaction.add', `POST ${one}/reactions`, (call) => this.#react(call)),
      data('reaction.delete', `DELETE ${one}/reactions/*`, (call) => this.#unreact(call)),
      data('image.upload', 'POST /im/v1/images', (call) => this.#uploadImage(call)),
      data('file.upload', 'POST /im/v1/files', (call) => this.#uploadFile(call)),
      data('chat.get', 'GET /im/v1/chats/*', ({ ids: [id = ''] }) =>
        this.#groups.has(id) ? { name: 'Office', chat_mode: 'group' } : { chat_mode: 'p2p' },
      ),
    ];
  }

  receive({ id, userId = 'ou_user', group, text = '', threadOf, ...inbound }: Inbound): Message {
    const chatId = inbound.chatId ?? (group ? 'oc_group' : this.#directChat(userId));
    this.tenant.people.add(userId);
    if (group) this.#groups.add(chatId);
    else this.#directChats.set(userId, chatId);
    const parent = this.all.get(threadOf ?? '');
    const placement = parent ? this.#below(parent, true) : { chatId };
    return this.#add(
      { ...placement, from: { type: 'user', id: userId }, type: 'text', content: { text } },
      id,
    );
  }

  clear(): void {
    const stores = [this.all, this.files, this.#groups, this.#directChats, this.#byUuid, this.#perChat];
    for (const store of stores) store.clear();
  }

  #directChat(userId: string): string {
    return this.#directChats.get(userId) ?? `oc_${userId.replace(/^ou_/, '')}`;
  }

  #add(parts: Omit<Message, 'id' | 'at' | 'edits' | 'reactions'>, id = this.tenant.newId('om_')): Message {
    const message = { ...parts, id, at: this.tenant.clock.now(), edits: 0, reactions: new Map() };
    this.all.set(id, message);
    return message;
  }

  #require({ ids: [id = ''] }: Call): Message {
    const message = this.all.get(id);
    if (!message) throw new Refusal(99992354, `${id} is not a valid open_message_id`);
    if (message.recalledAt !== undefined) throw new Refusal(230011, 'The message was withdrawn.');
    return message;
  }

  #requireOwn(call: Call): Message {
    const message = this.#require(call);
    if (message.from.id !== call.appId) throw new Refusal(230026, 'the message is not from this app');
    return message;
  }

  /** A reply to a message in a thread stays in that thread. */
  #below(parent: Message, startThread: boolean): Placement {
    if (startThread) parent.threadId ??= this.tenant.newId('omt_');
    const { chatId, id, rootId = id, threadId } = parent;
    return { chatId, replyTo: id, rootId, threadId };
  }

  #send(call: Call): Fields {
    const kind = text(call.query, 'receive_id_type');
    const target = text(call.body, 'receive_id');
    const prefix = { chat_id: 'oc_', open_id: 'ou_' }[kind] ?? '';
    if (!target.startsWith(prefix)) throw new Refusal(230001, `receive_id is not a ${kind}`);
    const root = this.all.get(optionalText(call.body, 'root_id') ?? '');
    const chatId = kind === 'chat_id' ? target : this.#directChat(target);
    return this.#post(call, root ? this.#below(root, false) : { chatId });
  }

  #reply(call: Call): Fields {
    return this.#post(call, this.#below(this.#require(call), call.body.reply_in_thread === true));
  }

  #post({ body, appId = '' }: Call, placement: Placement): Fields {
    const uuid = optionalText(body, 'uuid', 50);
    const earlier = uuid && this.#byUuid.get(`${appId} ${uuid}`);
    const isRepeat = earlier && this.tenant.clock.now() - earlier.at < UUID_LIFE_MS;
    if (isRepeat && (!earlier.card || this.tenant.switches.repeatsCardSend)) return describe(earlier);
    const type = text(body, 'msg_type');
    const content = this.#content(type, body);
    const card = type === 'interactive' && content.type === 'card' ? this.#unsent(content, appId) : undefined;
    this.#perChat.take(placement.chatId);
    if (card) card.sent = true;
    const message = this.#add({ ...placement, from: { type: 'app', id: appId }, type, content, card });
    if (uuid) this.#byUuid.set(`${appId} ${uuid}`, message);
    return describe(message);
  }

  #content(type: string, body: Fields): Fields {
    if (!TYPES.has(type)) throw invalid('msg_type');
    if (byteLength(text(body, 'content')) > (type === 'text' ? MAX_TEXT_BYTES : MAX_CARD_BYTES)) {
      throw new Refusal(230025, 'The length of the message content reaches its limit.');
    }
    const content = object(jsonText(body, 'content'), 'content');
    checkAudit(text(body, 'content'), this.tenant);
    if (type === 'post') checkLinks(scanMarkdown(plainText(content)));
    if (type === 'interactive' && 'schema' in content) asCardContent(() => checkCard(content, this.tenant));
    if (type === 'image' && !this.tenant.images.has(String(content.image_key))) {
      throw new Refusal(230001, 'invalid image_key');
    }
    if (['file', 'audio', 'media'].includes(type) && !this.files.has(String(content.file_key))) {
      throw new Refusal(230001, 'invalid file_key');
    }
    return content;
  }

  #unsent({ data }: Fields, appId: string): Card {
    const card = asCardContent(() => this.cardKit.require(isFields(data) && data.card_id, appId));
    if (this.tenant.switches.unreadySends > 0) {
      this.tenant.switches.unreadySends -= 1;
      throw new Refusal(
        230099,
        'Failed to create card content, ext=ErrCode: 11310; ErrMsg: cardid is invalid;',
      );
    }
    if (card.sent) throw new Refusal(230099, 'ErrCode: 200780; ErrMsg: a card entity can be sent once');
    return card;
  }

  #list(call: Call): Fields {
    const { query } = call;
    const found = [...this.all.values()].filter((m) => [m.chatId, m.threadId].includes(query.container_id));
    if (query.sort_type === 'ByCreateTimeDesc') found.reverse();
    return { items: found.map((message) => describeAsAsked(message, call)), has_more: false };
  }

  #edit(call: Call): void {
    const message = this.#requireOwn(call);
    const isCard = message.type === 'interactive';
    if (isCard !== (call.op === 'message.patch')) throw new Refusal(230001, 'wrong call for this msg_type');
    if (!isCard && message.edits >= MAX_EDITS) throw new Refusal(230072, 'edited too often');
    message.content = this.#content(message.type, call.body);
    message.card = undefined;
    message.edits += 1;
  }

  #recall(call: Call): void {
    const message = this.#requireOwn(call);
    if (!this.tenant.switches.recall) throw new Refusal(230009, 'Message has expired when recall message.');
    message.recalledAt = this.tenant.clock.now();
  }

  #react(call: Call): Fields {
    const emoji = text(object(call.body.reaction_type, 'reaction_type'), 'emoji_type');
    const id = this.tenant.newId('re_');
    this.#require(call).reactions.set(id, emoji);
    return { reaction_id: id };
  }

  #unreact(call: Call): void {
    if (!this.#require(call).reactions.delete(call.ids[1] ?? ''))
      throw new Refusal(231011, 'no such reaction');
  }

  /** The image comes in base64, as the transport hands it over. */
  #uploadImage({ body }: Call): Fields {
    if (body.image_type !== 'message' || typeof body.image !== 'string')
      throw new Refusal(234001, 'Invalid request param.');
    const bytes = atob(body.image);
    if (bytes === '') throw new Refusal(234010, "File's size can't be 0.");
    if (bytes.length > MAX_IMAGE_BYTES) throw new Refusal(234006, 'The file size exceed the max value.');
    if (!IMAGE_START.test(bytes)) throw new Refusal(234011, "Can't regonnize the image format.");
    const key = this.tenant.newId('img_v3_');
    this.tenant.images.add(key);
    return { image_key: key };
  }

  #uploadFile({ body }: Call): Fields {
    for (const name of ['file_type', 'file_name']) text(body, name);
    const key = this.tenant.newId('file_v3_');
    this.files.set(key, body);
    return { file_key: key };
  }
}

/** The messaging API reports any fault of a card under one code, with the real one inside. */
function asCardContent<T>(check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const inner = error.message.startsWith('ErrCode') ? '' : `ErrCode: ${error.code}; ErrMsg: `;
    throw new Refusal(230099, `Failed to create card content, ext=${inner}${error.message}`);
  }
}

const describe = (message: Message): Fields => ({
  message_id: message.id,
  chat_id: message.chatId,
  root_id: message.rootId,
  parent_id: message.replyTo,
  thread_id: message.threadId,
  msg_type: message.type,
  create_time: String(message.at),
  deleted: message.recalledAt !== undefined,
  sender: { id: message.from.id, sender_type: message.from.type },
  body: { content: JSON.stringify(message.content) },
});

/** A 2.0 card reads as a stub for old clients, unless its JSON is asked for. Neither holds a card's id. */
function describeAsAsked(message: Message, { query }: Call): Fields {
  const { card } = viewMessage(message);
  if (!card) return describe(message);
  const stub = {
    title: card.title ?? null,
    elements: [[{ tag: 'text', text: '请升级至最新版本客户端，以查看内容' }]],
  };
  const content = query.card_msg_content_type === 'user_card_content' ? card.json : stub;
  return { ...describe(message), body: { content: JSON.stringify(content) } };
}
