// Every text for people is written as text(english, chinese), so that a missing translation is a type error.

export type Language = 'en' | 'zh';
export type Text = Record<Language, string>;

export const text = (en: string, zh: string): Text => ({ en, zh });

/** Chinese puts no space between sentences. */
export const sentences = (...parts: Text[]): Text =>
  text(parts.map(({ en }) => en).join(' '), parts.map(({ zh }) => zh).join(''));
