// The scene that the preview shows, and the scene and moment that best show each setting.
import type { CardSettings } from '../../app/manager/api';
import { OPENING, SHOWCASES, type SceneId, type ShownPart } from '../../patches/card/mockup/preview';

export interface View {
  scene: SceneId;
  isGroup: boolean;
  /** The part to open and scroll to. A new object does so again. */
  spotlight?: { part: ShownPart; onlyOpens?: boolean };
}

/** It does not scroll, so that the question and the status line stay in view. */
export const OPENING_VIEW: View = {
  scene: OPENING.scene,
  isGroup: false,
  spotlight: { part: OPENING.part, onlyOpens: true },
};

/** Each choice of `toolDetail` differs from the next in only one kind of chat. */
const showsInGroup = (...choices: CardSettings['toolDetail'][]) => !choices.includes('never');

/** `at` is where the playback should stand. Null for a setting that no scene shows. */
export function showcase(
  set: Partial<CardSettings>,
  before: CardSettings,
  { isGroup }: View,
): { view: View; at: number } | null {
  const key = (Object.keys(SHOWCASES) as (keyof typeof SHOWCASES)[]).find((name) => name in set);
  if (!key) return null;
  const { scene, part, at } = SHOWCASES[key];
  return {
    at,
    view: {
      scene,
      isGroup: set.toolDetail ? showsInGroup(set.toolDetail, before.toolDetail) : isGroup,
      spotlight: { part },
    },
  };
}
