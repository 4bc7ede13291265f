// The colour and the icon of each situation. Its words are the manager's.
import {
  Archive,
  CircleArrowUp,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CirclePause,
  FilePen,
  Hourglass,
  Lock,
  RotateCw,
  TriangleAlert,
  Unplug,
  type LucideIcon,
} from 'lucide-react';
import type { SituationKind } from '../../app/manager/api';
import type { Tone } from '../ui/tone';

export const SITUATION_STYLES: Record<SituationKind, [Tone, LucideIcon]> = {
  off: ['neutral', CircleDashed],
  unchecked: ['neutral', CircleDashed],
  unused: ['neutral', Archive],
  'other-plugin': ['neutral', Unplug],
  'no-plugin': ['warn', Unplug],
  on: ['good', CircleCheck],
  untried: ['good', CircleCheck],
  'on-pack': ['good', CircleCheck],
  'on-practice': ['good', CircleCheck],
  unconfirmed: ['info', CircleCheck],
  stopped: ['info', CirclePause],
  outdated: ['info', CircleArrowUp],
  'cannot-tell': ['warn', CircleHelp],
  'restart-to-start': ['warn', RotateCw],
  'restart-to-stop': ['warn', RotateCw],
  missed: ['warn', TriangleAlert],
  hindered: ['warn', TriangleAlert],
  stranded: ['warn', TriangleAlert],
  lost: ['warn', TriangleAlert],
  'lost-pack': ['warn', TriangleAlert],
  edited: ['warn', FilePen],
  locked: ['warn', Hourglass],
  'read-only': ['warn', Lock],
};
