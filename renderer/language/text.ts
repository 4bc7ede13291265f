// Words are kept as pairs, like the manager's, so that a missing translation is a type error.
import type { Language, Text } from '../../app/manager/api';
import { languageOf, useStore } from '../state/store';

export const text = (en: string, zh: string): Text => ({ en, zh });

/** Chinese puts no space between sentences. */
export const sentences = (...parts: Text[]): Text =>
  text(parts.map(({ en }) => en).join(' '), parts.map(({ zh }) => zh).join(''));

export const LOCALES: Record<Language, string> = { en: 'en', zh: 'zh-CN' };

export const useLanguage = (): Language => useStore(languageOf);

/** Returns the function that picks the interface's language from a pair. */
export function useText(): (words: Text) => string {
  const language = useLanguage();
  return (words) => words[language];
}
