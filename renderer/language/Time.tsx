import { LOCALES, useLanguage } from './text';

export function Time({ at }: { at: number }) {
  const language = useLanguage();
  // The system's own variety of the language knows whether the day or the month comes first.
  const locale = navigator.language.startsWith(language) ? navigator.language : LOCALES[language];
  return <time>{new Date(at).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' })}</time>;
}
