// Output is in the user's language, except where scripts read it.
import type { Language, Text } from '../manager/api';

let language: Language | undefined;

/** For --json and the shell installer's form, whose words scripts rely on. */
export function forceEnglish(): void {
  language = 'en';
}

function languageFromLocale(): Language {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  // Intl takes a tenth of our start-up to load, and only Windows has no locale variable.
  const locale =
    process.platform === 'win32'
      ? new Intl.Collator().resolvedOptions().locale
      : LC_ALL || LC_MESSAGES || LANG;
  return locale?.startsWith('zh') ? 'zh' : 'en';
}

export function translate(text: Text): string {
  language ??= languageFromLocale();
  return text[language];
}

export const t = (en: string, zh: string): string => translate({ en, zh });
