import { sentences, type Text } from '../../common/text';
import type { Action, Fix } from './next-step';

/** What fixes a cause: what a person would do, and the same as data where we could do it. */
export interface Remedy {
  command?: string;
  /** The edit to make, where no command would do. */
  byHand?: Text;
  fix?: Fix;
}

/** The raw message behind a problem. It goes beside the words, and never into them. */
export interface WithDetail {
  detail: string;
}

export interface Wording extends Omit<Remedy, 'byHand'> {
  what: Text;
  next: Text;
  action: Action;
}

/** What happened, then the one thing to do about it. The words must suit both a button and a command. */
export const words = (action: Action, what: Text, next: Text, remedy: Remedy = {}): Wording => ({
  what,
  next: remedy.byHand ? sentences(next, remedy.byHand) : next,
  action: remedy.byHand ? 'none' : action,
  ...(remedy.command !== undefined && { command: remedy.command }),
  ...(remedy.fix && { fix: remedy.fix }),
});

/** For words that are always the same, beside a raw message that is not. */
export const besideDetail =
  (wording: Wording): ((details: WithDetail) => Wording) =>
  () =>
    wording;
