import { expect, it } from 'vitest';
import { cardOf, markdown, testApp } from './test-app';

const tables = (count: number) => '| a |\n|---|\n| 1 |\n\n'.repeat(count);
const saying = (...texts: string[]) => cardOf(...texts.map((text, i) => markdown(`m${i}`, text)));
const rules = (count: number) => Array.from({ length: count }, () => ({ tag: 'hr' }));
const panel = (...elements: object[]) => ({
  tag: 'collapsible_panel',
  header: { title: { tag: 'plain_text', content: 'title' } },
  elements,
});
const nested = (depth: number): object => (depth === 0 ? markdown('inner') : panel(nested(depth - 1)));
const ofBytes = (bytes: number) => saying('x'.repeat(bytes - JSON.stringify(saying('')).length));

it.each([
  ['30,000 bytes', ofBytes(30_000)],
  ['200 elements', cardOf(...rules(200))],
  ['five levels', cardOf(nested(5))],
  ['an id of 20 characters', cardOf(markdown('a'.repeat(20)))],
  ['four tables and one more', saying(tables(4), tables(1))],
  ['tables, images and mentions in code', saying(`\`\`\`\n${tables(6)}![a](b)\n\`\`\`\n\`<at id=x></at>\``)],
])('accepts %s', async (_, card) => {
  expect((await testApp().create(card)).body).toMatchObject({ code: 0 });
});

it.each([
  ['30,001 bytes', ofBytes(30_001), '200860'],
  ['10,000 Chinese characters', saying('字'.repeat(10_000)), '200860'],
  ['201 elements, counting those in a panel and its title', cardOf(panel(...rules(199))), '300305'],
  ['six levels', cardOf(nested(6)), '11310'],
  ['an empty card', {}, '300307'],
  ['another schema', { ...saying('a'), schema: '1.0' }, '300303'],
  ['update_multi off', { ...saying('a'), config: { update_multi: false } }, '300302'],
  ['a bare summary', { ...saying('a'), config: { summary: 'text' } }, '300122'],
  ['an unknown property', cardOf({ ...markdown('a'), colour: 'red' }), '200621'],
  ['a tag of schema 1.0', cardOf({ tag: 'note' }), '200861'],
  ['an id of 21 characters', cardOf(markdown('a'.repeat(21))), '10002'],
  ['an id with a hyphen', cardOf(markdown('a-b')), '10002'],
  ['an id that a panel repeats', cardOf(markdown('a'), panel(markdown('a'))), '300301'],
  ['five tables in one element', saying(tables(5)), '11310'],
  ['six tables in all', saying(tables(3), tables(3)), '11310'],
  ['an image by address', saying('![a](https://example.com/a.png)'), '200570'],
  ['a mention of a stranger', saying('<at id=ou_stranger></at>'), '100290'],
  ['a mention of everyone', saying('<at id=all></at>'), '100290'],
])('refuses %s', async (_, card, code) => {
  const { feishu, create } = testApp();
  const { body } = await create(card);
  expect(`${body.code} ${body.msg}`).toContain(code);
  expect(feishu.cards).toEqual([]);
});

it('accepts an uploaded image and a known person', async () => {
  const { feishu, request, create } = testApp();
  feishu.receive({ userId: 'ou_known' });
  const key = (await request('POST /im/v1/images', { image_type: 'message', image: btoa('GIF89a') })).body
    .data.image_key;
  expect((await create(saying(`![a](${key}) <at id=ou_known></at>`))).body.code).toBe(0);
});

it('follows the switch for tables', async () => {
  expect((await testApp({ tableLimit: 3 }).create(saying(tables(2), tables(2)))).body.code).toBe(200220);
  expect((await testApp({ tableLimit: null }).create(saying(tables(9)))).body.code).toBe(0);
});
