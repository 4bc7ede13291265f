// "Keep it on": the system's scheduler puts the card back after an update.
import type { SchedulerName } from '../../schedule/scheduler';
import type { Person } from './feishu-test';
import type { Target } from './operations';

export interface KeepOnRequest extends Target {
  on?: boolean;
  /** With `on`: the open id of someone whom the bot knows, or null for nobody. */
  tell?: string | null;
}

export interface KeepOn {
  changed: boolean;
  /** The scheduler has the job, and has it enabled. */
  on: boolean;
  scheduler: SchedulerName | null;
  everyMinutes: number;
  /** When the scheduler last ran it. Null until it has. */
  lastRunAt: number | null;
  /** Who gets a Feishu message when the card was put back, or could not be. */
  tell: Person | null;
  lastMessage: { at: number; delivered: boolean } | null;
}
