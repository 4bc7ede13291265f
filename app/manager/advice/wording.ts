import type { Action, Advice } from '../api';

export type Wording = Omit<Advice, 'code'>;
type Pair = [en: string, zh: string];

/** What happened, then the one thing to do about it. The words must suit both a button and a command. */
export const words = (action: Action, what: Pair, next: Pair, command?: string): Wording => ({
  what: { en: what[0], zh: what[1] },
  next: { en: next[0], zh: next[1] },
  action,
  ...(command !== undefined && { command }),
});

export interface WithCommand {
  command: string;
}
