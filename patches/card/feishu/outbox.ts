// What a turn sends besides its live card: further pages, the file, notes, media, and normal messages when cards fail.
// All of it is for the delivery queue's tasks, since it can take as long as an outage.
import type { StockReply } from '../contract/host-types';
import type { OwedItem, OwedMessage } from '../contract/owed';
import { fields, filled, numeric } from '../contract/values';
import { cardJson, type CardView } from '../view/card-json';
import { escapeAnswer } from '../view/escape';
import type { Layout } from '../view/layout';
import { paginate } from '../view/paging';
import type { CardChannel } from './card-opener';
import { failureOf, stopsEverything, type Failure } from './refusals';
import { newUuid, SendAttempt } from './stock-calls';

/** The plugin's own senders. Each rejects if Feishu did not take the message. */
export interface PlainSenders {
  text(text: string, isFirst: boolean): unknown;
  file?(text: string): unknown;
  attachment: StockReply['deliver'];
  /** Runs one of the above, so that its calls are counted and its messages get the attempt's uuids. */
  within(attempt: SendAttempt, send: () => unknown): unknown;
  /** A reload has taken the runtime from this copy of the plugin, which can send no more. */
  isUnloaded(): boolean;
  /** The most that the plugin sends as one message. */
  chars: number;
}

type MessageOf<Kind> = Extract<OwedMessage, { kind: Kind }>;
export type Attachment = MessageOf<'attachment'>;

/** An attachment that fails this often while Feishu answers must not hold up the reply behind it. */
const ATTACHMENT_TRIES = 4;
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

  /** The text, as normal messages. */
  textMessages(text: string): OwedMessage[] {
    if (text === '') return [];
    const pieces = paginate(text, { firstBytes: POST_BYTES, bytes: POST_BYTES, chars: this.senders.chars });
    return pieces.map((piece, index) => ({
      kind: 'text',
      uuid: this.uuidFor(`text ${index} ${piece}`),
      text: piece,
      isFirst: index === 0,
    }));
  }

  /** The pages after the first, then the file. */
  pageMessages({ pages, overflow }: Pick<Layout, 'pages' | 'overflow'>): OwedMessage[] {
    const messages = pages.map((view, index): OwedMessage => ({
      kind: 'page',
      uuid: this.uuidFor(`page ${index}`),
      view,
    }));
    return overflow ? [...messages, { kind: 'file', uuid: this.uuidFor('file'), ...overflow }] : messages;
  }

  /** Sends text as normal messages. Rejects, after trying all of them, if any did not go. */
  sendText(text: string): Promise<void> {
    return this.sendAll(this.textMessages(text));
  }

  /** Not for a task: makes one that sends the text, which is on disk while that waits. */
  enqueueText(text: string): Promise<void> {
    const { queue } = this.channel;
    const owed = queue.owe(() => this.textMessages(text));
    return queue.enqueue(() => this.sendText(text), text.length, owed);
  }

  /** Rejects, after trying all of them, if any did not go. `afterwards` is what the task owes once they have. */
  async sendAll(messages: OwedMessage[], afterwards: OwedItem[] = []): Promise<void> {
    const lost = await this.sendInOrder(messages, afterwards);
    if (!lost) return;
    this.channel.journal.refused('the reply could not be sent', lost);
    this.channel.journal.fellShort('failed');
    throw new Undelivered(lost);
  }

  /** A few words of our own, in which only `<at>` is markup. */
  sendNote(text: string): Promise<Failure | undefined> {
    return this.sendInOrder([{ kind: 'note', uuid: newUuid(), type: 'text', content: { text } }]);
  }

  sendNoteCard(markdown: string): Promise<Failure | undefined> {
    const content = { schema: '2.0', body: { elements: [{ tag: 'markdown', content: markdown }] } };
    return this.sendInOrder([{ kind: 'note', uuid: newUuid(), type: 'interactive', content }]);
  }

  /** Has the plugin send it. Resolves to the plugin's result, or rejects with its error. */
  async sendAttachment(message: Attachment, deliver: () => unknown): Promise<unknown> {
    const { queue, journal } = this.channel;
    queue.current?.setRemaining([message]);
    let result: unknown;
    let error: unknown;
    const failure = await this.persistAttachment(message.uuid, async () => {
      try {
        result = await deliver();
      } catch (thrown) {
        error = thrown;
        throw thrown;
      }
    });
    if (!failure) return result;
    journal.refused('an attachment or a card of the plugin’s could not be sent', failure);
    journal.fellShort('failed');
    throw error;
  }

  private uuidFor(message: string): string {
    return this.channel.queue.current?.uuidFor(message) ?? newUuid();
  }

  /** Resolves to the failure that ended the sending, or else to the first that cost the reader something. */
  private async sendInOrder(
    messages: OwedMessage[],
    afterwards: OwedItem[] = [],
  ): Promise<Failure | undefined> {
    const { current } = this.channel.queue;
    const left = [...messages];
    let lost: Failure | undefined;
    for (let message; (message = left.shift());) {
      current?.setRemaining([message, ...left, ...afterwards]);
      const failure = await this.sendOne(message);
      // The file holds the whole reply.
      if (!failure && message.kind === 'file') lost = undefined;
      if (!failure) continue;
      const text = this.textInstead(message, failure);
      if (text !== undefined) left.unshift(...this.textMessages(text));
      else if (stopsEverything(failure)) [lost, left.length] = [failure, 0];
      else lost ??= failure;
    }
    current?.setRemaining(lost ? [] : afterwards);
    return lost;
  }

  private sendOne(message: OwedMessage): Promise<Failure | undefined> {
    const { senders } = this;
    switch (message.kind) {
      case 'text':
        return this.sendPiece(message);
      case 'page':
        return this.sendPage(message.view, message.uuid);
      case 'note':
        return this.send(message.type, message.content, message.uuid);
      case 'file':
        if (!senders.file) return Promise.resolve({ ok: false, trouble: 'rejected', code: 0 });
        return this.throughPlugin(() =>
          this.tryPlugin(new SendAttempt(message.uuid), () => senders.file?.(message.whole)),
        );
      case 'attachment':
        return this.persistAttachment(message.uuid, () =>
          senders.attachment(message.payload, { kind: message.replyKind }),
        );
    }
  }

  /** What goes as normal messages in place of one that Feishu has refused. */
  private textInstead(message: OwedMessage, failure: Failure): string | undefined {
    if (message.kind === 'file') return message.rest;
    if (message.kind !== 'page' || stopsEverything(failure)) return undefined;
    this.channel.journal.refused('a page goes as a normal message', failure);
    return message.view.content;
  }

  /** As the plugin would; else past whatever stops the plugin; else with no markup at all. */
  private async sendPiece({ uuid, text, isFirst }: MessageOf<'text'>): Promise<Failure | undefined> {
    let attempt = new SendAttempt(uuid);
    let failure = await this.throughPlugin(() => {
      attempt = new SendAttempt(uuid);
      return this.tryPlugin(attempt, () => this.senders.text(text, isFirst));
    });
    // One uuid for every form, since a try that was never confirmed may have arrived. But not that of a mere part.
    const wholeUuid = attempt.messageCount > 1 ? `${uuid}-whole` : uuid;
    if (failure && mayTakeAnother(failure)) {
      const markdown = failure.trouble === 'markup' ? escapeAnswer(text, true) : text;
      failure = await this.send('post', { zh_cn: { content: [[{ tag: 'md', text: markdown }]] } }, wholeUuid);
    }
    return failure && mayTakeAnother(failure) ? this.send('text', { text }, wholeUuid) : failure;
  }

  private async sendPage(page: CardView, uuid: string): Promise<Failure | undefined> {
    const failure = await this.send('interactive', cardJson(page), uuid);
    if (failure?.trouble !== 'markup') return failure;
    return this.send('interactive', cardJson({ ...page, content: escapeAnswer(page.content, true) }), uuid);
  }

  private persistAttachment(uuid: string, deliver: () => unknown): Promise<Failure | undefined> {
    const { chat, queue } = this.channel;
    let failuresWhileReachable = 0;
    return this.throughPlugin(async () => {
      const attempt = new SendAttempt(uuid);
      const result = await this.tryPlugin(attempt, deliver);
      if (result.ok) return result;
      if (!this.senders.isUnloaded()) {
        // The trouble is with the file or its address, and not with Feishu.
        if (!attempt.hasCalledFeishu) return { ...result, trouble: 'rejected' };
        if (result.trouble !== 'transient' || !(await chat.isReachable())) return result;
        if (++failuresWhileReachable < ATTACHMENT_TRIES) return result;
      }
      queue.current?.release();
      queue.throwIfTransferred();
      return { ...result, trouble: 'rejected' };
    });
  }

  private send(...message: Parameters<CardChannel['chat']['send']>): Promise<Failure | undefined> {
    return this.persist(() => this.channel.chat.send(...message));
  }

  private async tryPlugin(attempt: SendAttempt, send: () => unknown): Promise<{ ok: true } | Failure> {
    try {
      await this.senders.within(attempt, send);
      return { ok: true };
    } catch (error) {
      if (attempt.hasCalledFeishu) this.channel.journal.unmetered();
      return failureIn(error);
    }
  }

  private async throughPlugin(attempt: () => Promise<{ ok: true } | Failure>): Promise<Failure | undefined> {
    const failure = await this.persist(attempt);
    if (failure?.trouble !== 'token') return failure;
    await this.channel.api.connection.forgetToken();
    return this.persist(attempt);
  }

  private async persist(attempt: () => Promise<{ ok: true } | Failure>): Promise<Failure | undefined> {
    const { chat, queue } = this.channel;
    const result = await queue.persist(() => chat.hasRoom().then(attempt));
    return result.ok ? undefined : result;
  }
}

/** Feishu took neither a card nor a normal message. */
export class Undelivered extends Error {
  constructor(readonly failure: Failure) {
    super(`Feishu did not accept the reply (code ${failure.code})`);
  }
}
