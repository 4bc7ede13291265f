import { describe, expect, it } from 'vitest';
import { STREAMING_WINDOW_MS } from './cardkit';
import { cardOf, markdown, testApp } from './test-app';

const setText = (id: string, content: string) => ({
  action: 'partial_update_element',
  params: { element_id: id, partial_element: { content } },
});

describe('the order of writes', () => {
  it('keeps one rising sequence for all of a card’s endpoints, and allows gaps', async () => {
    const card = await testApp().open();
    expect(await card.stream('one', { sequence: 50 })).toBe(0);
    expect(await card.stream('same', { sequence: 50 })).toBe(300317);
    expect(await card.setStreaming(false)).toBe(300317);
    expect(card.view()).toMatchObject({ text: 'one', streaming: true });
  });

  it.each([undefined, 0, 1.5, '2', 2 ** 31])('refuses the sequence %j', async (sequence) => {
    expect(await (await testApp().open()).stream('text', { sequence })).toBe(99992402);
  });

  it('refuses a uuid that was used', async () => {
    const card = await testApp().open();
    expect([await card.stream('a', { uuid: 'u' }), await card.stream('b', { uuid: 'u' })]).toEqual([
      0, 200770,
    ]);
  });

  it.each([
    [false, 0],
    [true, 300317],
  ])('with rejectedWriteIsSpent %s, answers %i to a rejected write’s sequence', async (isSpent, code) => {
    const card = await testApp({ rejectedWriteIsSpent: isSpent }).open();
    expect(await card.stream('![a](b)', { sequence: 5 })).toBe(200220);
    expect(await card.stream('mended', { sequence: 5 })).toBe(code);
  });

  it('takes ten writes in any one second', async () => {
    const { open, pass } = testApp();
    const card = await open();
    for (let i = 0; i < 10; i++) expect(await card.stream(`${i}`)).toBe(0);
    pass(999);
    expect(await card.stream('early')).toBe(99991400);
    pass(1);
    expect(await card.stream('in time')).toBe(0);
  });
});

describe('edits', () => {
  it('adds, patches, replaces and deletes elements', async () => {
    const { write, view } = await testApp().open();
    const elements = JSON.stringify([markdown('a'), markdown('b')]);
    await write('POST', '/elements', { type: 'insert_before', target_element_id: 'content', elements });
    await write('PATCH', '/elements/a', { partial_element: '{"content":"patched"}' });
    await write('PUT', '/elements/content', { element: JSON.stringify(markdown('c', 'replaced')) });
    await write('DELETE', '/elements/b');
    expect(Object.entries(view().elements)).toEqual([
      ['a', 'patched'],
      ['c', 'replaced'],
    ]);
  });

  it.each([
    ['an object where a JSON string belongs', 'PATCH', '/settings', { settings: { config: {} } }, 99992402],
    ['an empty text', 'PUT', '/elements/content/content', { content: '' }, 99992402],
    ['a text for no element', 'PUT', '/elements/none/content', { content: 'a' }, 300313],
    ['a text for a rule', 'PUT', '/elements/rule/content', { content: 'a' }, 300310],
    [
      'a text that makes the card too large',
      'PUT',
      '/elements/content/content',
      { content: 'a'.repeat(30_000) },
      200860,
    ],
    ['a change of tag', 'PATCH', '/elements/content', { partial_element: '{"tag":"hr"}' }, 300312],
    [
      'a second element of one id',
      'POST',
      '/elements',
      { type: 'append', elements: JSON.stringify([markdown('rule')]) },
      300315,
    ],
    ['the wrong method', 'POST', '/settings', {}, 404],
  ])('refuses %s, and leaves the card as it was', async (_, method, path, body, code) => {
    const json = cardOf(markdown('content'), { tag: 'hr', element_id: 'rule' });
    const card = await testApp().open(json);
    expect(await card.write(method, path, body)).toBe(code);
    expect(card.view().json).toEqual(json);
  });

  it.each([
    [true, 'text'],
    [false, 'first'],
  ])('with atomicBatch %s, a batch that fails midway leaves "%s"', async (atomicBatch, text) => {
    const card = await testApp({ atomicBatch }).open();
    expect(await card.batch(setText('content', 'first'), setText('none', 'second'))).toBe(300313);
    expect(card.view().text).toBe(text);
  });

  it('lets only the app that made a card write to it, for 14 days', async () => {
    const { feishu, open, code, pass } = testApp();
    const card = await open();
    const line = `PUT /cardkit/v1/cards/${card.id}/elements/content/content`;
    expect(await code(line, { sequence: 1, content: 'a' }, feishu.token('cli_other'))).toBe(300311);
    pass(15 * 86_400_000);
    expect(await card.stream('late')).toBe(200750);
  });
});

describe('the streaming window', () => {
  it('ends after ten minutes whatever was written, and then takes only other writes', async () => {
    const { open, pass } = testApp();
    const card = await open();
    pass(STREAMING_WINDOW_MS - 1);
    expect(await card.stream('a')).toBe(0);
    pass(1);
    expect([await card.stream('b'), await card.stream('c')]).toEqual([200850, 300309]);
    expect(await card.batch(setText('content', 'd'))).toBe(0);
    expect(card.view()).toMatchObject({ text: 'd', streaming: false });
  });

  it.each([
    [true, 0],
    [false, 300309],
  ])('with reopen %s, answers %i after an attempt to reopen', async (reopen, code) => {
    const { open, feishu } = testApp({ reopen });
    const card = await open();
    feishu.expireWindows();
    await card.setStreaming(true);
    expect(await card.stream('a')).toBe(code);
  });

  it.each([
    [false, 0],
    [true, 200850],
  ])('with timeoutHitsAnyWrite %s, answers %i to a late batch', async (timeoutHitsAnyWrite, code) => {
    const { open, pass } = testApp({ timeoutHitsAnyWrite });
    const card = await open();
    pass(STREAMING_WINDOW_MS);
    expect(await card.batch(setText('content', 'a'))).toBe(code);
  });

  it.each([
    [false, 200850],
    [true, 0],
  ])('with renewWhileOpen %s, answers %i past the first deadline', async (renewWhileOpen, code) => {
    const { open, pass } = testApp({ renewWhileOpen });
    const card = await open();
    pass(STREAMING_WINDOW_MS / 2);
    await card.setStreaming(true);
    pass(STREAMING_WINDOW_MS / 2);
    expect(await card.stream('a')).toBe(code);
  });
});

describe('habits seen in the field', () => {
  it("takes the close of Lark's own plugin", async () => {
    const card = await testApp().open();
    expect(await card.write('PATCH', '/settings', { settings: '{"streaming_mode": false}' })).toBe(0);
    expect(card.view().streaming).toBe(false);
  });

  it('can accept a streamed text, or a close inside a batch, and do nothing', async () => {
    const card = await testApp({ showsStreamed: false, batchCloses: false }).open();
    const settings = { config: { streaming_mode: false } };
    expect(await card.stream('new')).toBe(0);
    expect(await card.batch({ action: 'partial_update_setting', params: { settings } })).toBe(0);
    expect(card.view()).toMatchObject({ text: 'text', streaming: true });
  });

  it('refuses a link that is not a web address, and text that fails the audit', async () => {
    const { open, send } = testApp({ audit: /@corp/ });
    const card = await open();
    for (const [text, code] of [
      ['[a](file:///a.pdf)', 230001],
      ['    [a](file:///a.pdf)', 0],
      ['li@corp.cn', 230028],
    ]) {
      expect(await card.stream(text)).toBe(code);
      expect((await send('post', { zh_cn: { content: [[{ tag: 'md', text }]] } })).body.code).toBe(code);
    }
  });
});
