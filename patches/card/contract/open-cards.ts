// The cards that are not closed yet: `<state>/feishu-patch/open-cards.json`. A later load closes those that a crash left.
import * as v from 'valibot';

export const OPEN_CARDS_FILE = 'open-cards.json';
export const OPEN_CARDS_VERSION = 1;
/** Past this, the oldest are forgotten. */
export const MAX_OPEN_CARDS = 1000;

/** By which a later load tells whether OpenClaw goes on with a card's job. */
const CardJob = v.object({ agentId: v.string(), sessionKey: v.string(), messageId: v.optional(v.string()) });
export type CardJob = v.InferOutput<typeof CardJob>;

/** Holds no text. */
export const OpenCard = v.object({
  id: v.string(),
  account: v.string(),
  /** No write to the card has had a higher one. */
  sequence: v.pipe(v.number(), v.safeInteger()),
  hasButton: v.boolean(),
  /** None for a background task, which OpenClaw does not resume. */
  job: v.optional(CardJob),
  /** The process that writes the card, and when it started. None once that has given up on it. */
  writer: v.optional(v.object({ pid: v.number(), startedAt: v.number() })),
});
export type OpenCard = v.InferOutput<typeof OpenCard>;

/** The list, as the cards of one account use it. */
export interface CardLedger {
  keep(card: Pick<OpenCard, 'id' | 'sequence' | 'hasButton'>): void;
  /** The card is closed, or never can be. */
  forget(id: string): void;
  /** The card is still open, and its turn has stopped trying. */
  leave(id: string): void;
}
