// Every text for people is written as text(english, chinese), so that a missing translation is a type error.

export type Language = 'en' | 'zh';
export type Text = Record<Language, string>;

export const text = (en: string, zh: string): Text => ({ en, zh });

/** Chinese puts no space between sentences. */
export const sentences = (...parts: Text[]): Text =>
  text(parts.map(({ en }) => en).join(' '), parts.map(({ zh }) => zh).join(''));

/** The language that the user chose or, with `system`, the one for the system's locale. */
export function resolveLanguage(preference: Language | 'system', systemLocale: string): Language {
  if (preference !== 'system') return preference;
  return /^zh\b/i.test(systemLocale) ? 'zh' : 'en';
}
