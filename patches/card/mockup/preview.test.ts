import { expect, it } from 'vitest';
import { ELEMENT_IDS } from '../contract/card-parts';
import { DEFAULT_SETTINGS, SETTING_CHOICES } from '../contract/settings';
import { previewMessages, scene, SHOWCASES } from './preview';

const CHOICES = { ...SETTING_CHOICES, notifyAfter: [300, 0] };
const play = (id, changes, now, { chat = 'direct', language = 'zh' } = {}) =>
  previewMessages(scene(id, language).scripts, { settings: { ...DEFAULT_SETTINGS, ...changes }, chat }, now);

function partOf(messages, part) {
  if (part === 'notice') return messages.find((message) => typeof message === 'string');
  const elements = messages[0].body.elements.flatMap((element) => element.elements ?? element);
  return elements.find(({ element_id: id }) => id === ELEMENT_IDS[part]);
}

it.for(Object.entries(SHOWCASES))(
  'each choice of %s changes the part that it is said to',
  ([key, showcase]) => {
    for (const language of SETTING_CHOICES.language) {
      const looks = CHOICES[key].map((value) =>
        JSON.stringify(
          ['direct', 'group'].map((chat) =>
            partOf(play(showcase.scene, { [key]: value }, showcase.at, { chat, language }), showcase.part),
          ),
        ),
      );
      expect(new Set(looks).size).toBe(looks.length);
    }
  },
);

it('pages the long answer at the real limits', () => {
  const labels = play('long', {}, Infinity).map((card) => /📄 \d\/\d/.exec(JSON.stringify(card.body))[0]);
  expect(labels).toEqual(['📄 1/3', '📄 2/3', '📄 3/3']);
});

it('shows the plan above the status line, and then in the panel', () => {
  expect(partOf(play('plan', {}, 4000), 'status').content).toMatch(/✓ .*\n.*▸ .*\n.*○ [^]*⏳ 2\/4 · /);
  expect(partOf(play('plan', {}, Infinity), 'panel').content).toContain('**计划 · 4/4**');
});
