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
import type { DataFolder } from './store-folder';

/** The same for every copy of the payload in this process. In a container the pid alone outlasts a restart. */
const WRITER = { pid: process.pid, startedAt: Math.round(performance.timeOrigin) };

function cardsIn(stored: unknown): OpenCard[] {
  const { cards } = fields(stored);
  return Array.isArray(cards) ? cards.filter((card) => v.is(OpenCard, card)) : [];
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    // Another user's process is no gateway of this state dir either.
    return false;
  }
}

export class OpenCards {
  constructor(private readonly folder: DataFolder) {}

  ledger(account: string): CardLedger {
    const others = (cards: OpenCard[], id: string) => cards.filter((card) => card.id !== id);
    return {
      keep: (card) =>
        this.update((cards) => [...others(cards, card.id), { ...card, account, writer: WRITER }]),
      forget: (id) => this.update((cards) => others(cards, id)),
      leave: (id) =>
        this.update((cards) => cards.map((card) => (card.id === id ? { ...card, writer: undefined } : card))),
    };
  }

  /**
   * The cards that nobody writes any more. A command or a second gateway may load the plugin beside the first, so
   * another process that runs keeps its cards. `isServing`: this one takes the turns, so that pid has been reused.
   */
  strays({ isServing }: { isServing: boolean }): OpenCard[] {
    return cardsIn(this.folder.read(OPEN_CARDS_FILE)).filter(({ writer }) => {
      if (!writer) return true;
      if (writer.pid === WRITER.pid) return writer.startedAt !== WRITER.startedAt;
      return isServing || !isRunning(writer.pid);
    });
  }

  private update(change: (cards: OpenCard[]) => OpenCard[]): void {
    this.folder.update(OPEN_CARDS_FILE, OPEN_CARDS_VERSION, (stored) => ({
      cards: change(cardsIn(stored)).slice(-MAX_OPEN_CARDS),
    }));
  }
}
