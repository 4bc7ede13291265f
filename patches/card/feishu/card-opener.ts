// Getting a card into the chat: creating it and sending it, once.
import type { CardLedger } from '../contract/open-cards';
import type { OwedCard } from '../contract/owed';
import type { CardSettings } from '../contract/settings';
import { filled } from '../contract/values';
import { cardJson, type CardView } from '../view/card-json';
import type { Api } from './api';
import type { Cadence } from './cadence';
import type { CardCustody } from './card-custody';
import { CardEntity } from './card-entity';
import { CardSync } from './card-sync';
import type { Chat } from './chat';
import type { DeliveryQueue } from './delivery-queue';
import type { Journal } from './journal';
import { closeStray } from './strays';
import { NO_RESPONSE, type Failure } from './refusals';
import { newUuid } from './stock-calls';
import { batchWrite } from './writes';

/** Each is a send that Feishu refused for the card's sake, and not for its content's. */
const MAX_SETBACKS = 5;
/** A card that is still unknown after this many sends is created anew. */
const SENDS_FOR_EACH = 3;

/** Forty random bits, as characters of no width. */
const invisibleMark = () =>
  Array.from({ length: 40 }, () => (Math.random() < 0.5 ? '\u200b' : '\u200c')).join('');

/** A card that another process wrote may hold anything, so each of its parts is taken to differ from the view's. */
function unknownView(view: CardView, hasButton: boolean): CardView {
  const unknown = '\0';
  return {
    content: unknown,
    status: unknown,
    note: view.note && unknown,
    controls: hasButton ? [] : undefined,
    summary: unknown,
    streaming: true,
  };
}

export interface CardSource {
  view(): CardView;
  /** Turns the answer's images and mentions into text. False if that has been done. */
  simplify(): boolean;
  /** The status of a card that may be in the chat and is not written again, as plain text. */
  superseded: string;
  custody: CardCustody;
}

export interface CardChannel {
  api: Api;
  chat: Chat;
  journal: Journal;
  queue: DeliveryQueue;
  ledger: CardLedger;
  pace: CardSettings['pace'];
}

export interface Opened {
  entity: CardEntity;
  sync: CardSync;
  created: CardView;
  /** Of its send. */
  uuid: string;
}

export class CardOpener {
  card?: Opened;
  messageId?: string;
  isSent = false;
  /** A send that was never confirmed may have arrived, and must not be made now. */
  sendsNoMore = false;
  private setbacks = 0;

  constructor(
    private readonly channel: CardChannel,
    private readonly source: CardSource,
    private readonly cadence: Cadence,
  ) {
    const inherited = source.custody.follow(this);
    if (inherited) this.adopt(inherited);
  }

  /** One try. A `transient` failure asks for another. */
  async open(isWanted: () => boolean): Promise<Failure | undefined> {
    if (this.source.custody.isTransferred) return NO_RESPONSE;
    const failure = (this.card ? undefined : await this.create(isWanted)) ?? (await this.send());
    if (!failure) return undefined;
    const again: Failure = { ...failure, trouble: 'transient' };
    if (failure.trouble === 'markup' && this.source.simplify()) return (this.discard(), again);
    if (!['unready', 'spent'].includes(failure.trouble) || ++this.setbacks > MAX_SETBACKS) return failure;
    if (failure.trouble === 'spent') return (await this.findOrReplace()) ? undefined : again;
    if (this.setbacks === SENDS_FOR_EACH) this.discard();
    return again;
  }

  private adopt(card: OwedCard): void {
    const { api, ledger, journal } = this.channel;
    const view = this.source.view();
    this.card = {
      entity: new CardEntity(api, ledger, card, this.source.custody),
      created: { ...view, content: '' },
      uuid: card.uuid,
      sync: new CardSync(unknownView(view, card.hasButton), journal.refused.bind(journal)),
    };
    [this.isSent, this.messageId] = [card.messageId !== undefined, card.messageId];
    this.card.entity.list();
  }

  private async create(isWanted: () => boolean): Promise<Failure | undefined> {
    const { api, ledger, journal, queue } = this.channel;
    const created = this.source.view();
    const data = { type: 'card_json', data: JSON.stringify(cardJson(created)) };
    const result = await api.call(() => ({ method: 'POST', route: '/cardkit/v1/cards', data }));
    if (!result.ok) return result;
    const id = filled(result.data.card_id);
    if (!id) return { ok: false, trouble: 'gone', code: 0 };
    if (!isWanted()) return undefined;
    const entity = new CardEntity(
      api,
      ledger,
      { id, hasButton: created.controls !== undefined },
      this.source.custody,
    );
    this.card = {
      entity,
      created,
      uuid: newUuid(),
      sync: new CardSync(created, journal.refused.bind(journal)),
    };
    entity.list();
    queue.moved();
    this.cadence.created();
    return undefined;
  }

  private async send(): Promise<Failure | undefined> {
    if (!this.card) return undefined;
    if (this.source.custody.isTransferred) return NO_RESPONSE;
    const { entity, uuid } = this.card;
    const sent = await this.channel.chat.sendCard({ type: 'card', data: { card_id: entity.id } }, uuid);
    if (!sent.ok) return sent;
    this.channel.queue.moved();
    [this.isSent, this.messageId] = [true, filled(sent.data.message_id)];
    this.source.custody.save();
    return undefined;
  }

  /** Writing on to a card that never arrived would lose the answer, so only one that is seen there is kept. */
  private async findOrReplace(): Promise<boolean> {
    const { card, channel } = this;
    if (!card) return false;
    // Another turn's new card reads just the same, so this one is first given something to be known by.
    const mark = invisibleMark();
    const marked = { ...card.created, status: card.created.status + mark };
    // A write that seems to fail may have landed.
    await card.entity.write(batchWrite(marked, ['status']));
    this.messageId = await channel.chat.findCard(mark);
    this.isSent = this.messageId !== undefined;
    if (this.isSent) return true;
    this.card = undefined;
    await closeStray(card.entity, this.source.superseded, { erasesText: true });
    return false;
  }

  private discard(): void {
    this.card?.entity.unlist('forget');
    this.card = undefined;
  }
}
