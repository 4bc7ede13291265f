// The card's settings: `<state>/feishu-patch/settings.json`, written by the app and read by the payload.

export const SETTINGS_FILE = 'settings.json';
export const SETTINGS_VERSION = 1;

/** The values of each key, default first. */
export const SETTING_CHOICES = {
  language: ['zh', 'en'],
  toolDetail: ['direct-only', 'always', 'never'],
  panel: ['groups', 'timeline'],
} as const;

export type SettingKey = keyof typeof SETTING_CHOICES;
export type CardSettings = { [Key in SettingKey]: (typeof SETTING_CHOICES)[Key][number] };

/** Each key that is missing or not understood takes its default. */
export function parseSettings(stored: unknown): CardSettings {
  const given = (typeof stored === 'object' && stored !== null ? stored : {}) as Record<string, unknown>;
  const pick = <T>(choices: readonly [T, ...T[]], value: unknown) =>
    choices.find((c) => c === value) ?? choices[0];
  return {
    language: pick(SETTING_CHOICES.language, given.language),
    toolDetail: pick(SETTING_CHOICES.toolDetail, given.toolDetail),
    panel: pick(SETTING_CHOICES.panel, given.panel),
  };
}
