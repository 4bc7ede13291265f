// How the manager says what is wrong, and what to do about it.
import type { Language, Text } from '../../common/text';
import type { AdviceCode as ManagerCode } from '../advice';
import type { Fix } from './fixes';

/** The last few are met by the page itself, where it cannot ask the manager. */
export type AdviceCode = ManagerCode | 'disconnected' | 'wrong-address' | 'too-large' | 'cannot-draw';
export type { Language, Text };

/** Something that the user can do. The window makes it a button, the CLI a command. */
export type Action =
  | 'install'
  | 'update'
  | 'repair'
  | 'restart'
  | 'adopt'
  | 'rollback'
  | 'backups'
  | 'settings'
  | 'test-feishu'
  | 'rescan'
  | 'retry'
  | 'consent'
  | 'add-folder'
  | 'forget-folder'
  | 'show-folder'
  | 'copy-command'
  | 'copy-report'
  | 'none';

/** What a piece of advice is about. With no `bot`, it concerns the search or the app itself. */
export interface Subject {
  bot?: string;
  /** A file or a folder: the one that `show-folder` shows. */
  file?: string;
  /** A Feishu account of that bot. */
  account?: string;
  /** The id of another of its plugins. */
  plugin?: string;
}

export interface Advice {
  code: AdviceCode;
  subject: Subject;
  what: Text;
  next: Text;
  action: Action;
  /** What the app can do about it by itself. It goes before `action`. */
  fix?: Fix;
  /** For `copy-command`: what to run, quoted for the host's shell. */
  command?: string;
  /** The page where the next step is taken: always https, in Feishu's or Lark's own console. */
  link?: string;
}

/**
 * An error keeps the card away for certain; a warning may, or concerns something else. A note is no fault: its fix is
 * a choice, and is made only when someone asks for that very fix.
 */
export interface Finding extends Advice {
  severity: 'error' | 'warning' | 'note';
}

/** An expected failure. */
export interface Problem extends Advice {
  /** Whether the plugin's file differs from what it was before the call. */
  changed: boolean;
  /** No verdict was reached, as when the network is down: the same call may go through later. */
  transient?: boolean;
  /** For `copy-report`: technical detail with no secrets. */
  report?: string;
}

export type Result<T> = { ok: true; value: T } | { ok: false; problem: Problem };
