// The card's settings: `<state>/feishu-patch/settings.json`. The app and the payload both read it with this code.
import * as v from 'valibot';
import { decodeText } from './decode';
import { parseJson } from './values';

export const SETTINGS_FILE = 'settings.json';
export const SETTINGS_VERSION = 1;
export const MAX_SETTINGS_BYTES = 2 * 2 ** 20;

export const SETTING_CHOICES = {
  language: ['zh', 'en'],
  toolDetail: ['direct-only', 'always', 'never'],
  panel: ['groups', 'timeline', 'off'],
  footer: ['plugin', 'usage', 'off'],
  stopButton: ['off', 'on'],
  pace: ['live', 'economy'],
} as const;

const amount = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** Settings that are whole and right. */
export const CardSettings = v.object({
  language: v.picklist(SETTING_CHOICES.language),
  toolDetail: v.picklist(SETTING_CHOICES.toolDetail),
  panel: v.picklist(SETTING_CHOICES.panel),
  footer: v.picklist(SETTING_CHOICES.footer),
  /** Seconds; 0 for never. */
  notifyAfter: amount,
  stopButton: v.picklist(SETTING_CHOICES.stopButton),
  pace: v.picklist(SETTING_CHOICES.pace),
  /** Calls; 0 for none. */
  monthlyBudget: amount,
});

export type CardSettings = v.InferOutput<typeof CardSettings>;
export type SettingKey = keyof CardSettings;
export type ChoiceKey = keyof typeof SETTING_CHOICES;

export const DEFAULT_SETTINGS: CardSettings = {
  language: 'zh',
  toolDetail: 'direct-only',
  panel: 'groups',
  footer: 'plugin',
  notifyAfter: 60,
  stopButton: 'off',
  pace: 'live',
  monthlyBudget: 0,
};

export const SETTING_KEYS = Object.keys(DEFAULT_SETTINGS) as SettingKey[];

/** What stands in for a file or a value that cannot be understood. Privacy fails closed. */
const CAUTIOUS: CardSettings = { ...DEFAULT_SETTINGS, toolDetail: 'never' };

/** `stored` is the file's JSON: `{}` where there is no file, and undefined where it could not be read. */
export function parseSettings(stored: unknown): CardSettings {
  if (Array.isArray(stored) || !v.is(v.looseObject({}), stored)) return CAUTIOUS;
  const valueOf = (key: SettingKey) => {
    if (!(key in stored)) return DEFAULT_SETTINGS[key];
    return v.is(CardSettings.entries[key], stored[key]) ? stored[key] : CAUTIOUS[key];
  };
  return Object.fromEntries(SETTING_KEYS.map((key) => [key, valueOf(key)])) as CardSettings;
}

/** Version 1 of the format allows UTF-16 with no mark, which reads as ASCII between zeros. */
export const settingsJson = (bytes: Uint8Array): unknown => parseJson(decodeText(bytes).replaceAll('\0', ''));
