// Causes that the app can mend by itself.
import type { Edit } from '../../openclaw/config-faults';
import type { Access } from '../../openclaw/plugin-access';
import type { Advice, Text } from './advice';

export type FixChange =
  | { kind: 'configure'; edit: Edit }
  | { kind: 'access'; wrong: Access[]; right: Access[] }
  | { kind: 'reinstall'; version: string | null }
  | { kind: 'start' };

export interface Fix {
  /** Names it in a call. The caller never supplies a key, a value or a path. */
  id: string;
  /** For its button. */
  label: Text;
  /** What will change, in plain words. */
  effect: Text;
  /** How it widens access, undoes someone's choice or loses something. With one, it needs `consent`. */
  caution?: Text;
  change: FixChange;
}

/** A fix that was made. */
export interface MadeFix {
  /** Names it in `undoFix`. */
  name: string;
  at: number;
  label: Text;
  canUndo: boolean;
}

export interface FixOutcome extends MadeFix {
  /** What is left to do, such as a restart. */
  advice?: Advice;
}
