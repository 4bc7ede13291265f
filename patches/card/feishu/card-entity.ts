// A card that Feishu has created: its order of writes, and its place on the list of open cards.
import type { CardLedger, OpenCard } from '../contract/open-cards';
import type { Api, ApiResult } from './api';
import type { CardCustody } from './card-custody';
import { newUuid } from './stock-calls';
import { NO_RESPONSE } from './refusals';
import type { Write } from './writes';

/** Feishu allows gaps in a sequence, so the list is written once for this many writes. */
const RESERVED = 50;

export class CardEntity {
  readonly id: string;
  /** It has had controls at some time. */
  hasButton: boolean;
  private sequence: number;
  /** The highest sequence that the list allows for. 0 while the card is not on it. */
  private listed = 0;

  /** An official example starts its sequence at 1, and one report says that 1 is refused. */
  constructor(
    private readonly api: Api,
    private readonly ledger: CardLedger,
    { id, hasButton, sequence = 1 }: Pick<OpenCard, 'id' | 'hasButton'> & { sequence?: number },
    private readonly custody?: CardCustody,
  ) {
    [this.id, this.hasButton, this.sequence] = [id, hasButton, sequence];
  }

  get isListed(): boolean {
    return this.listed > 0;
  }

  /** What another process needs to write the card. */
  get stored(): Pick<OpenCard, 'id' | 'hasButton' | 'sequence'> {
    return { id: this.id, hasButton: this.hasButton, sequence: this.listed || this.sequence + RESERVED };
  }

  /** From now on a crash would leave the card unfinished. */
  list(): void {
    if (this.sequence + 2 <= this.listed || this.custody?.isTransferred) return;
    this.listed = this.sequence + RESERVED;
    this.ledger.keep(this.stored);
    this.custody?.save();
  }

  /** `leave` hands the card to a later try at closing it. */
  unlist(how: 'forget' | 'leave'): void {
    this.custody?.unlisted(how);
    if (this.isListed && !this.custody?.isTransferred) this.ledger[how](this.id);
    this.listed = 0;
  }

  write(write: Write, onLeaving?: () => void): Promise<ApiResult> {
    if (this.custody?.isTransferred) return Promise.resolve(NO_RESPONSE);
    // The list is written again first, so that whoever closes the card after a crash takes them off.
    if (write.parts.includes('controls') && !this.hasButton)
      [this.hasButton, this.listed] = [true, Math.min(this.listed, 1)];
    if (this.isListed) this.list();
    const request = () => ({
      ...write,
      ids: [this.id, write.elementId ?? ''],
      data: { ...write.data, sequence: ++this.sequence, uuid: newUuid() },
    });
    return this.api.call(request, onLeaving);
  }
}
