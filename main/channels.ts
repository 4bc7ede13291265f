// The IPC channels between the preload and the main process, declared once for both sides.
import type { Desktop } from '../app/manager/bridge';

export interface Channels extends Omit<Desktop, 'pathOf'> {
  call(method: string, request: unknown): Promise<unknown>;
  /** The page has subscribed: pending commands can be sent. */
  listening(): Promise<void>;
}

/** Carries the manager's events and the menu's commands to the page. */
export const EVENT_CHANNEL = 'event';
