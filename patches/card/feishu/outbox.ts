// What a turn sends besides its live card: further pages, the file, and normal messages when cards fail.
import { cardJson, type CardView } from '../view/card-json';
import { escapeAnswer } from '../view/escape';
import type { Layout } from '../view/layout';
import { MIN_GAP_MS, type CardLine } from './live-card';
import { paginate } from '../view/paging';
import { newUuid } from './stock-calls';
import { diagnose, isRefusal, persist, sleep, type Failure } from './refusals';
import { fields, filled, numeric } from '../contract/values';

/** The plugin's own senders. Each rejects if Feishu did not take the message. */
export interface PlainSenders {
  /** `uuids` is the same for each try at one message. */
  text(text: string, isFirst: boolean, uuids: Map<unknown, string>): Promise<unknown>;
  file?(text: string, uuids: Map<unknown, string>): Promise<unknown>;
  /** The most that the plugin sends as one message. */
  chars: number;
}

const POST_BYTES = 20_000;

/** The plugin's errors carry Feishu's code as a field, or somewhere in their message. */
function failureOf(error: unknown): Failure {
  const { message, response, cause } = fields(error);
  const { data, status } = fields(response ?? fields(cause).response);
  const quoted = /\b(?:9999\d{4}|23\d{4})\b/.exec(filled(message) ?? '')?.[0];
  const code = numeric(fields(data).code) ?? (quoted === undefined ? undefined : Number(quoted));
  return { ok: false, trouble: diagnose(code, '', numeric(status)), code: code ?? 0 };
}

export class Outbox {
  constructor(
    private readonly line: CardLine,
    private readonly senders: PlainSenders,
  ) {}

  /** Sends text as normal messages. Rejects, after trying all of them, if any did not go. */
  async sendText(text: string): Promise<void> {
    const pieces = paginate(text, { firstBytes: POST_BYTES, bytes: POST_BYTES, chars: this.senders.chars });
    await this.inOrder(pieces, (piece, index) =>
      this.throughPlugin((uuids) => this.senders.text(piece, index === 0, uuids)),
    );
  }

  /** Sends the pages after the first, then the file. Rejects, after trying all of them, if any text did not go. */
  async sendPages({ pages, overflow }: Layout): Promise<void> {
    await this.inOrder(pages, (page) => this.sendPage(page));
    if (!overflow) return;
    const { senders } = this;
    const sendFile = senders.file?.bind(senders, overflow.whole);
    if (!sendFile || (await this.throughPlugin(sendFile))) await this.sendText(overflow.rest);
  }

  private async sendPage(page: CardView): Promise<Failure | undefined> {
    const { chat, journal } = this.line;
    // One uuid for every form of the page: a try that was never confirmed may have arrived.
    const uuid = newUuid();
    let result = await chat.sendCard(cardJson(page), uuid);
    if (!result.ok && isRefusal(result.trouble)) {
      result = await chat.sendCard(cardJson({ ...page, content: escapeAnswer(page.content, true) }), uuid);
    }
    if (result.ok) return undefined;
    if (result.trouble === 'quota') return result;
    journal.refused('a page goes as a normal message', result);
    return this.sendText(page.content).then(
      () => undefined,
      () => result,
    );
  }

  private async throughPlugin(send: (uuids: Map<unknown, string>) => Promise<unknown>) {
    const uuids = new Map<unknown, string>();
    const attempt = () => send(uuids).then(() => ({ ok: true as const }), failureOf);
    let result = await persist(attempt);
    if (!result.ok && result.trouble === 'token') {
      await this.line.api.connection.forgetToken();
      result = await persist(attempt);
    }
    return result.ok ? undefined : result;
  }

  private async inOrder<T>(items: T[], send: (item: T, index: number) => Promise<Failure | undefined>) {
    let lost: Failure | undefined;
    for (const [index, item] of items.entries()) {
      // A chat takes five messages a second.
      if (index > 0) await sleep(MIN_GAP_MS);
      const failure = await send(item, index);
      lost ??= failure;
      // Nothing will get through if Feishu is unreachable, or refuses the app.
      if (failure && !isRefusal(failure.trouble)) break;
    }
    if (!lost) return;
    this.line.journal.refused('the reply could not be sent', lost);
    throw new Undelivered(lost.code);
  }
}

/** Feishu took neither a card nor a normal message. */
export class Undelivered extends Error {
  constructor(code: number) {
    super(`Feishu did not accept the reply (code ${code})`);
  }
}
