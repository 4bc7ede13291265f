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

const WAITING_AT = 2500;
const NOTICE = '⏸ 等待审批，见上方卡片';
const buttonsOf = (messages) =>
  partOf(messages, 'controls').columns[0].elements.flatMap(({ columns = [] }) =>
    columns.map(({ elements }) => elements[0].text.content),
  );

it.for([
  ['direct-only', 'direct', 'here', [NOTICE]],
  ['direct-only', 'group', '已私聊发给审批人', []],
  ['always', 'direct', 'here', [NOTICE]],
  ['always', 'group', 'here', [`@你 ${NOTICE}`]],
  ['never', 'direct', '控制台', [NOTICE]],
  ['never', 'group', '控制台', [`@你 ${NOTICE}`]],
])('with toolDetail %s, a %s chat’s approval is allowed: %s', ([toolDetail, chat, where, notices]) => {
  const [waiting, ended] = [WAITING_AT, Infinity].map((now) =>
    play('approval', { toolDetail }, now, { chat }),
  );
  const isHere = where === 'here';
  expect(buttonsOf(waiting)).toEqual(isHere ? ['允许一次', '始终允许', '拒绝'] : ['拒绝']);
  expect(JSON.stringify(waiting)).toContain(isHere ? '/approve' : where);
  expect([waiting, ended].map((messages) => JSON.stringify(messages).includes('rm -r'))).toEqual([
    isHere,
    isHere,
  ]);
  expect([waiting.slice(1), ended.slice(1)]).toEqual([notices, notices]);
  expect(partOf(ended, 'panel').content).toContain(
    `✓ 已允许一次 · ${where === '控制台' ? '终端' : '<person'}`,
  );
});

it.for(['approval', 'question'])('at the economy pace, the buttons of the %s come and go at once', (id) => {
  const moments = scene(id, 'zh').scripts[0].events.filter(({ event }) => event.type === 'request');
  const hasButtons = (now) => partOf(play(id, { pace: 'economy' }, now), 'controls') !== undefined;
  expect(moments.flatMap(({ at }) => [at - 1, at].map(hasButtons))).toEqual([false, true, true, false]);
});
