// The command speaks the user's language, except where a script reads what it says.
import type { Language, Text } from '../manager/api';

let language: Language | undefined;

/** For --json and the shell installer's form, whose words scripts rely on. */
export const keepToEnglish = (): void => void (language = 'en');

function ofLocale(): Language {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  // Intl takes a tenth of our start-up to load, and only Windows has no variable to ask.
  const locale =
    process.platform === 'win32'
      ? new Intl.Collator().resolvedOptions().locale
      : LC_ALL || LC_MESSAGES || LANG;
  return locale?.startsWith('zh') ? 'zh' : 'en';
}

export const say = (text: Text): string => text[(language ??= ofLocale())];
export const t = (en: string, zh: string): string => say({ en, zh });
