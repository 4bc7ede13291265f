// The format of renderer/preview/recordings.json: what the unpatched plugin sent for each scene of the mock-up.
import type { SceneId } from '../card/mockup/scenes';
import type { CardSettings } from '../card/contract/settings';

export interface Frame {
  /** Milliseconds on the scene's clock. */
  at: number;
  /** Feishu Markdown. */
  text: string;
  streaming: boolean;
}

/** It appears with its first frame. */
export interface RecordedMessage {
  /** `typed`: by the person, in reply. */
  kind: 'post' | 'card' | 'typed';
  /** A card's footer. */
  note?: string;
  frames: Frame[];
}

/** OpenClaw's `verbose` setting. */
export type Verbose = 'on' | 'off';

export interface Recordings {
  version: 1;
  /** The plugin's version. */
  plugin: string;
  scenes: Record<SceneId, Record<CardSettings['language'], Record<Verbose, RecordedMessage[]>>>;
}
