// Where in the mock-up each setting shows.
import type { SettingKey } from '../contract/settings';
import { ELEMENT_IDS } from '../contract/card-parts';
import type { SceneId } from './scenes';

/** A part of the card, or the message that follows it. */
export type ShownPart = keyof typeof ELEMENT_IDS | 'notice';

export interface Showcase {
  scene: SceneId;
  part: ShownPart;
  /** Milliseconds of playback. Infinity is the end. */
  at: number;
}

/** The first frame. In mid-turn, since once the answer is there the chats with and without the card look alike. */
export const OPENING: Showcase = { scene: 'tools', part: 'panel', at: 6500 };

/** `toolDetail`'s default differs from `always` only in a group, and from `never` only in a direct chat. */
export const SHOWCASES: Record<Exclude<SettingKey, 'monthlyBudget'>, Showcase> = {
  language: { scene: 'tools', part: 'status', at: Infinity },
  toolDetail: { scene: 'tools', part: 'panel', at: Infinity },
  panel: { scene: 'tools', part: 'panel', at: Infinity },
  footer: { scene: 'tools', part: 'note', at: Infinity },
  notifyAfter: { scene: 'plan', part: 'notice', at: Infinity },
  stopButton: { scene: 'plan', part: 'controls', at: 4000 },
  pace: { scene: 'tools', part: 'content', at: 10_000 },
};
