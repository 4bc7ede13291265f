import type { Text } from '../../common/text';
import type { Action, Fix } from './next-step';

/** What fixes a cause: the command that a person would type, and the same as data where we could do it. */
export interface Remedy {
  command: string;
  fix?: Fix;
}

export interface Wording extends Partial<Remedy> {
  what: Text;
  next: Text;
  action: Action;
}

/** What happened, then the one thing to do about it. The words must suit both a button and a command. */
export const words = (action: Action, what: Text, next: Text, remedy: Partial<Remedy> = {}): Wording => ({
  what,
  next,
  action,
  ...(remedy.command !== undefined && { command: remedy.command }),
  ...(remedy.fix && { fix: remedy.fix }),
});
