import { describe, expect, it, vi } from 'vitest';
import { resolveLanguage } from '../app/common/text';
import { applicationMenu } from './menu';

const flatten = (items) => items.flatMap((item) => [item, ...flatten(item.submenu ?? [])]);

describe.each(['darwin', 'win32', 'linux'])('on %s', (platform) => {
  it('labels every item in Chinese', () => {
    const items = flatten(applicationMenu(({ zh }) => zh, platform, vi.fn(), vi.fn()));
    for (const item of items.filter(({ type }) => type !== 'separator')) {
      expect(item.label).toMatch(/\p{Script=Han}/u);
    }
    expect(items.map(({ role }) => role)).toEqual(expect.arrayContaining(['copy', 'paste', 'quit', 'about']));
  });

  it('offers each command once', () => {
    const send = vi.fn();
    for (const item of flatten(applicationMenu(({ en }) => en, platform, send))) item.click?.();
    const sent = send.mock.calls.map(([{ command }]) => command);
    expect(sent.sort()).toEqual(['add-folder', 'import-pack', 'rescan', 'settings']);
  });
});

it.each([
  ['system', 'zh-CN', 'zh'],
  ['system', 'zh-TW', 'zh'],
  ['system', 'de', 'en'],
  ['en', 'zh-CN', 'en'],
])('with the preference %s on a %s system speaks %s', (preference, locale, language) => {
  expect(resolveLanguage(preference, locale)).toBe(language);
});
