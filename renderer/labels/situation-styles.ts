// The colour, the icon and the few words for how a bot stands. The manager decides whether it needs attention.
import {
  Archive,
  CircleAlert,
  CircleArrowUp,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CirclePause,
  FilePen,
  Hourglass,
  LoaderCircle,
  Lock,
  RotateCw,
  TriangleAlert,
  Unplug,
  type LucideIcon,
} from 'lucide-react';
import type { SituationKind, Text } from '../../app/manager/api';
import { attentionOf, type Standing } from '../../app/manager/attention';
import { operationWords } from '../../app/manager/operation-words';
import { SITUATION_WORDS } from '../../app/manager/situation-words';
import { isRunning } from '../state/operations';
import type { Tone } from '../ui/tone';

export interface Style {
  tone: Tone;
  icon: LucideIcon;
  label: Text;
}

const CALM_STYLES: Partial<Record<SituationKind, [Tone, LucideIcon]>> = {
  unused: ['neutral', Archive],
  'other-plugin': ['neutral', Unplug],
  on: ['good', CircleCheck],
  untried: ['good', CircleCheck],
  'on-pack': ['good', CircleCheck],
  'on-practice': ['good', CircleCheck],
  unconfirmed: ['info', CircleCheck],
  outdated: ['info', CircleArrowUp],
};

const WARNING_ICONS: Partial<Record<SituationKind, LucideIcon>> = {
  'no-plugin': Unplug,
  stopped: CirclePause,
  'cannot-tell': CircleHelp,
  'restart-to-start': RotateCw,
  'restart-to-stop': RotateCw,
  edited: FilePen,
  locked: Hourglass,
  'read-only': Lock,
};

export function styleOf({ situation, operation }: Standing): Style {
  if (isRunning(operation))
    return { tone: 'info', icon: LoaderCircle, label: operationWords(operation).running };
  const { kind } = situation;
  const attention = attentionOf({ situation, operation });
  if (attention?.severity === 'error') return { tone: 'bad', icon: CircleAlert, label: attention.label };
  if (attention) return { tone: 'warn', icon: WARNING_ICONS[kind] ?? TriangleAlert, label: attention.label };
  const [tone, icon] = CALM_STYLES[kind] ?? ['neutral', CircleDashed];
  return { tone, icon, label: SITUATION_WORDS[kind].label };
}
