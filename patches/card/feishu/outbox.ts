// What a turn sends besides its live card: further pages, the file, notes, and normal messages when cards fail.
// All of it is for the delivery queue's tasks, since it can take as long as an outage.
import { fields, filled, numeric } from '../contract/values';
import { cardJson, type CardView } from '../view/card-json';
import { escapeAnswer } from '../view/escape';
import type { Layout } from '../view/layout';
import { paginate } from '../view/paging';
import type { CardChannel } from './card-opener';
import { failureOf, stopsEverything, type Failure } from './refusals';
import { newUuid } from './stock-calls';

/** The plugin's own senders. Each rejects if Feishu did not take the message. */
export interface PlainSenders {
  /** `uuids` is the same for each try at one message. */
  text(text: string, isFirst: boolean, uuids: Map<unknown, string>): Promise<unknown>;
  file?(text: string, uuids: Map<unknown, string>): Promise<unknown>;
  /** The most that the plugin sends as one message. */
  chars: number;
}

const POST_BYTES = 20_000;
const NETWORK_ERROR = /\b(?:E[A-Z_]{4,}|ERR_NETWORK|UND_ERR_\w+)\b|socket hang up|timeout|timed out/;

/** The plugin's errors carry Feishu's response as a field, or its code somewhere in their message. */
function failureIn(error: unknown): Failure {
  const { message, code, response, cause } = fields(error);
  const { data, status, headers } = fields(response ?? fields(cause).response);
  if (numeric(status) !== undefined) return failureOf(fields(data), numeric(status), fields(headers));
  const said = [message, code, fields(cause).code].map(filled).join(' ');
  const quoted = /\b(?:9999\d{4}|23\d{4})\b/.exec(said)?.[0];
  if (quoted) return failureOf({ code: Number(quoted), msg: said });
  return { ok: false, trouble: NETWORK_ERROR.test(said) ? 'transient' : 'rejected', code: 0 };
}

/** Whether another form of the same words is worth sending. */
const mayTakeAnother = (failure: Failure) => !stopsEverything(failure) && failure.trouble !== 'audit';

export class Outbox {
  constructor(
    private readonly channel: CardChannel,
    private readonly senders: PlainSenders,
  ) {}

  /** Sends text as normal messages. Rejects, after trying all of them, if any did not go. */
  async sendText(text: string): Promise<void> {
    this.require(await this.sendPieces(text));
  }

  /** Sends the pages after the first, then the file. Rejects, after trying all of them, if any text did not go. */
  async sendPages({ pages, overflow }: Layout): Promise<void> {
    const lost = await inOrder(pages, (page) => this.sendPage(page));
    if (!overflow || (lost && stopsEverything(lost))) return this.require(lost);
    const sendFile = this.senders.file?.bind(this.senders, overflow.whole);
    const isFiled = sendFile && !(await this.throughPlugin(sendFile, new Map()));
    if (!isFiled) this.require((await this.sendPieces(overflow.rest)) ?? lost);
  }

  /** A few words of our own, in which only `<at>` is markup. */
  sendNote(text: string): Promise<Failure | undefined> {
    return this.send('text', { text }, newUuid());
  }

  sendNoteCard(markdown: string): Promise<Failure | undefined> {
    const card = { schema: '2.0', body: { elements: [{ tag: 'markdown', content: markdown }] } };
    return this.send('interactive', card, newUuid());
  }

  /** The plugin failed to send something that OpenClaw already takes for delivered. */
  noteLost(error: unknown): void {
    this.channel.journal.refused(
      'an attachment or a card of the plugin’s could not be sent',
      failureIn(error),
    );
    this.channel.journal.fellShort('failed');
  }

  private sendPieces(text: string): Promise<Failure | undefined> {
    const pieces = paginate(text, { firstBytes: POST_BYTES, bytes: POST_BYTES, chars: this.senders.chars });
    return inOrder(pieces, (piece, index) => this.sendPiece(piece, index === 0));
  }

  /** As the plugin would; else past whatever stops the plugin; else with no markup at all. */
  private async sendPiece(text: string, isFirst: boolean): Promise<Failure | undefined> {
    const uuids = new Map<unknown, string>();
    let failure = await this.throughPlugin((seen) => this.senders.text(text, isFirst, seen), uuids);
    // One uuid for every form: a try that was never confirmed may have arrived.
    const [uuid = newUuid()] = uuids.size === 1 ? uuids.values() : [];
    if (failure && mayTakeAnother(failure)) {
      const markdown = failure.trouble === 'markup' ? escapeAnswer(text, true) : text;
      failure = await this.send('post', { zh_cn: { content: [[{ tag: 'md', text: markdown }]] } }, uuid);
    }
    return failure && mayTakeAnother(failure) ? this.send('text', { text }, uuid) : failure;
  }

  private async sendPage(page: CardView): Promise<Failure | undefined> {
    const uuid = newUuid();
    let failure = await this.send('interactive', cardJson(page), uuid);
    if (failure?.trouble === 'markup') {
      const plain = { ...page, content: escapeAnswer(page.content, true) };
      failure = await this.send('interactive', cardJson(plain), uuid);
    }
    if (!failure || stopsEverything(failure)) return failure;
    this.channel.journal.refused('a page goes as a normal message', failure);
    return this.sendPieces(page.content);
  }

  private send(...message: Parameters<CardChannel['chat']['send']>): Promise<Failure | undefined> {
    return this.persist(() => this.channel.chat.send(...message));
  }

  private async throughPlugin(
    send: (uuids: Map<unknown, string>) => Promise<unknown>,
    uuids: Map<unknown, string>,
  ): Promise<Failure | undefined> {
    const { api, journal } = this.channel;
    const attempt = () =>
      send(uuids).then(
        () => ({ ok: true as const }),
        (error: unknown) => (journal.unmetered(), failureIn(error)),
      );
    const failure = await this.persist(attempt);
    if (failure?.trouble !== 'token') return failure;
    await api.connection.forgetToken();
    return this.persist(attempt);
  }

  private async persist(attempt: () => Promise<{ ok: true } | Failure>): Promise<Failure | undefined> {
    const { chat, queue } = this.channel;
    const result = await queue.persist(() => chat.hasRoom().then(attempt));
    return result.ok ? undefined : result;
  }

  private require(lost: Failure | undefined): void {
    if (!lost) return;
    this.channel.journal.refused('the reply could not be sent', lost);
    this.channel.journal.fellShort('failed');
    throw new Undelivered(lost);
  }
}

/** Resolves to the failure that ended the sending, or else to the first. */
async function inOrder<T>(items: T[], send: (item: T, index: number) => Promise<Failure | undefined>) {
  let lost: Failure | undefined;
  for (const [index, item] of items.entries()) {
    const failure = await send(item, index);
    if (failure && stopsEverything(failure)) return failure;
    lost ??= failure;
  }
  return lost;
}

/** Feishu took neither a card nor a normal message. */
export class Undelivered extends Error {
  constructor(readonly failure: Failure) {
    super(`Feishu did not accept the reply (code ${failure.code})`);
  }
}
