// Ties a card to the deliveries that will write it: their files name it, and it is written by whoever has them.
import type { OwedCard } from '../contract/owed';
import type { CardOpener } from './card-opener';
import type { OwedDelivery } from './owed-delivery';

export class CardCustody {
  private readonly deliveries: OwedDelivery[] = [];
  private opener?: CardOpener;
  /** The card's closing write, where that goes on after its task. */
  private lateClose?: OwedDelivery;

  /** `inherited` is the card as an earlier try left it. */
  constructor(private inherited?: OwedCard) {}

  get card(): OwedCard | undefined {
    const { card, messageId } = this.opener ?? {};
    return card ? { ...card.entity.stored, uuid: card.uuid, messageId } : this.inherited;
  }

  /** Whether a crash would leave the card unfinished. */
  get isOpen(): boolean {
    return this.opener?.card?.entity.isListed === true;
  }

  /** Once true, this load must not touch the card again. */
  get isTransferred(): boolean {
    return this.deliveries.some((delivery) => delivery.isTransferred);
  }

  add(delivery: OwedDelivery): void {
    this.deliveries.push(delivery);
  }

  /** From now on the card is this opener's, or there is none. Returns the card that the opener is to adopt. */
  follow(opener: CardOpener | undefined): OwedCard | undefined {
    const { inherited } = this;
    [this.opener, this.inherited] = [opener, undefined];
    return inherited;
  }

  save(): void {
    for (const delivery of this.deliveries) delivery.save();
  }

  keepUntilClosed(delivery: OwedDelivery): void {
    this.lateClose?.settle();
    this.lateClose = delivery;
  }

  /** The card is closed, or its turn has stopped trying. */
  unlisted(how: 'forget' | 'leave'): void {
    if (how === 'leave') this.lateClose?.release();
    this.lateClose?.settle();
    this.lateClose = undefined;
  }
}
