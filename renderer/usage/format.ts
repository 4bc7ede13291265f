import { text } from '../../app/common/text';
import type { Text } from '../../app/manager/api';
import { LOCALES } from '../language/text';

export const figure = (count: number): string => count.toLocaleString('en');

/** `day` is by the bot's calendar, so this computer's time zone must not shift it. */
export function dayWords(day: string): Text {
  const say = (locale: string) =>
    new Date(day).toLocaleDateString(locale, { month: 'short', day: 'numeric', timeZone: 'UTC' });
  return text(say(LOCALES.en), say(LOCALES.zh));
}
