import type { Language, Text } from '../../app/manager/api';
import { languageOf, useStore } from '../state/store';

export const LOCALES: Record<Language, string> = { en: 'en', zh: 'zh-CN' };

export const useLanguage = (): Language => useStore(languageOf);

/** Returns the function that picks the interface's language from a pair. */
export function useText(): (words: Text) => string {
  const language = useLanguage();
  return (words) => words[language];
}
