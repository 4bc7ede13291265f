// What one task of the delivery queue has left to do, kept on disk for a later try.
import type { OwedItem, OwedSlot } from '../contract/owed';
import type { CardCustody } from './card-custody';
import { newUuid } from './stock-calls';

/** Ends a task whose delivery now belongs to a later try. It is no failure. */
export class Transferred extends Error {}

export class OwedDelivery {
  private isSettled = false;

  /** `describe` is asked at each save, until the task says what is left. */
  constructor(
    private readonly slot: OwedSlot | undefined,
    private describe: () => OwedItem[],
    private readonly onFault: (error: unknown) => void,
    private readonly custody?: CardCustody,
  ) {}

  get isTransferred(): boolean {
    return this.slot?.isTransferred === true;
  }

  /** A later try that comes to send the same message gives it the same uuid. */
  uuidFor(message: string): string {
    const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
    return hash
      .update(`${this.slot?.id ?? newUuid()} ${message}`)
      .digest('hex')
      .slice(0, 32);
  }

  setRemaining(items: OwedItem[]): void {
    this.describe = () => items;
    if (this.custody) this.custody.save();
    else this.save();
  }

  save(): void {
    if (this.isSettled) return;
    try {
      this.slot?.save({ card: this.custody?.card, items: this.describe() });
    } catch (error) {
      this.onFault(error);
    }
  }

  /** Leaves it to a later try, if it is on disk. */
  release(): void {
    this.slot?.release();
  }

  settle(): void {
    this.isSettled = true;
    this.describe = () => [];
    this.slot?.delete();
  }
}
