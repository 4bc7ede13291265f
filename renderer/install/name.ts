import type { Install, Text } from '../../app/manager/api';
import { text } from '../language/text';

export function nameOf({ practice, profile }: Install): Text {
  if (practice) return text('Practice copy', '练习副本');
  return profile === 'default' ? text('Default bot', '默认机器人') : text(profile, profile);
}
