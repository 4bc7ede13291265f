// How a card of ours is recognised from outside, in any language.

export const ELEMENT_IDS = {
  content: 'content',
  status: 'progress',
  panel: 'detailspanel_body',
  /** Holds every button. Other releases close a card that a crash left, and delete the element by this name. */
  controls: 'stopbutton',
  note: 'note',
};

/** What the status line of a closed card begins with. */
export const OUTCOME_ICONS = {
  done: '✅',
  failed: '⚠️',
  stopped: '⏹',
  /** The card closes while the run may still be going. */
  working: '⏳',
  /** The agent has handed over to its background tasks. */
  yielded: '↪',
  /** The gateway ended in mid-turn. */
  interrupted: '⚠️',
  /** The same, and OpenClaw takes the job up again. */
  resumed: '↪',
};

export type Outcome = keyof typeof OUTCOME_ICONS;
