// The list of open cards, by which a later load closes those that a crash left streaming.
import * as v from 'valibot';
import {
  MAX_OPEN_CARDS,
  OPEN_CARDS_FILE,
  OPEN_CARDS_VERSION,
  OpenCard,
  type CardLedger,
} from '../contract/open-cards';
import { fields } from '../contract/values';
import { PRIVATE_MODE, type DataFolder } from './store-folder';
import { hasEnded, THIS_PROCESS } from './store-writer';

function cardsIn(stored: unknown): OpenCard[] {
  const { cards } = fields(stored);
  return Array.isArray(cards) ? cards.filter((card) => v.is(OpenCard, card)) : [];
}

export class OpenCards {
  constructor(private readonly folder: DataFolder) {}

  /** The list keeps its order, which is that in which the cards opened. */
  ledger(account: string, job?: OpenCard['job']): CardLedger {
    const change = (cards: OpenCard[], id: string, changes: Partial<OpenCard>) =>
      cards.map((card) => (card.id === id ? { ...card, ...changes } : card));
    return {
      keep: (card) => {
        const kept = { ...card, account, job, writer: THIS_PROCESS };
        this.update((cards) =>
          cards.some(({ id }) => id === card.id) ? change(cards, card.id, kept) : [...cards, kept],
        );
      },
      forget: (id) => this.update((cards) => cards.filter((card) => card.id !== id)),
      leave: (id) => this.update((cards) => change(cards, id, { writer: undefined, job: undefined })),
    };
  }

  /** True for every card once the list has been removed. */
  mayBeOpen(id: string): boolean {
    return this.folder.isRemoved || cardsIn(this.folder.read(OPEN_CARDS_FILE)).some((card) => card.id === id);
  }

  /** The cards that nobody writes any more. */
  strays({ isServing }: { isServing: boolean }): OpenCard[] {
    const cards = cardsIn(this.folder.read(OPEN_CARDS_FILE));
    return cards.filter(({ writer }) => !writer || hasEnded(writer, { isServing }));
  }

  private update(change: (cards: OpenCard[]) => OpenCard[]): void {
    const changeFile = (stored: unknown) => ({ cards: change(cardsIn(stored)).slice(-MAX_OPEN_CARDS) });
    this.folder.update(OPEN_CARDS_FILE, OPEN_CARDS_VERSION, changeFile, { mode: PRIVATE_MODE });
  }
}
