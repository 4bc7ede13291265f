import { text } from '../../app/common/text';
import type { Text } from '../../app/manager/api';
import { LOCALES } from '../language/text';

export const formatCount = (count: number): string => count.toLocaleString('en');

/** `day` is by the bot's calendar, so this computer's time zone must not shift it. */
export function formatDay(day: string): Text {
  const format = (locale: string) =>
    new Date(day).toLocaleDateString(locale, { month: 'short', day: 'numeric', timeZone: 'UTC' });
  return text(format(LOCALES.en), format(LOCALES.zh));
}
