import { describe, expect, it, vi } from 'vitest';
import { applicationMenu } from './menu';
import { wordsFor } from './words';

const flatten = (items) => items.flatMap((item) => [item, ...flatten(item.submenu ?? [])]);

describe.each(['darwin', 'win32', 'linux'])('on %s', (platform) => {
  it('labels every item in Chinese', () => {
    const items = flatten(applicationMenu(wordsFor('zh', 'en-US'), platform, vi.fn(), vi.fn()));
    for (const item of items.filter(({ type }) => type !== 'separator')) {
      expect(item.label).toMatch(/\p{Script=Han}/u);
    }
    expect(items.map(({ role }) => role)).toEqual(expect.arrayContaining(['copy', 'paste', 'quit', 'about']));
  });

  it('offers each command once', () => {
    const send = vi.fn();
    for (const item of flatten(applicationMenu(wordsFor('en', 'en-US'), platform, send))) item.click?.();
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
  expect(wordsFor(preference, locale).language).toBe(language);
});
