import { expect, it } from 'vitest';
import { cardOf, markdown, testApp } from './test-app';

it('sends a card entity once', async () => {
  const { open, send } = testApp();
  const { id } = await open();
  expect((await send('interactive', { type: 'card', data: { card_id: id } })).body.code).toBe(230099);
});

it('lists a card as a stub, or as its JSON if asked, and never with its id', async () => {
  const { feishu, open, request } = testApp();
  const card = await open();
  await card.stream('Stock is low');
  const list = `GET /im/v1/messages?container_id_type=chat&container_id=${feishu.visible()[0].chatId}`;
  const [stub, json] = await Promise.all(
    [list, `${list}&card_msg_content_type=user_card_content`].map(async (line) =>
      JSON.stringify((await request(line)).body.data.items),
    ),
  );
  expect([stub.includes('请升级'), stub.includes('Stock'), json.includes('Stock')]).toEqual([
    true,
    false,
    true,
  ]);
  expect(stub + json).not.toContain(card.id);
});

it.for([
  [{ image: btoa('GIF89a') }, 234001],
  [{ image_type: 'message', image: '' }, 234010],
  [{ image_type: 'message', image: btoa('<svg/>') }, 234011],
  [{ image_type: 'message', image: btoa('GIF89a'.padEnd(11_000_000)) }, 234006],
])('refuses an image that Feishu would (%#)', async ([form, code]) => {
  expect(await testApp().code('POST /im/v1/images', form)).toBe(code);
});

it('reports the fault of an inline card inside 230099', async () => {
  const { body } = await testApp().send('interactive', cardOf(markdown('a', '![a](b)')));
  expect(body).toMatchObject({ code: 230099, msg: expect.stringContaining('ErrCode: 200570') });
});

it('drops a repeated uuid for an hour', async () => {
  const { feishu, send, pass } = testApp();
  await send('text', { text: 'first' }, { uuid: 'u' });
  await send('text', { text: 'repeat' }, { uuid: 'u' });
  pass(3_600_000);
  await send('text', { text: 'later' }, { uuid: 'u' });
  expect(feishu.visible().map(({ text }) => text)).toEqual(['first', 'later']);
});

it('takes five messages a second in each chat', async () => {
  const { send } = testApp();
  for (let i = 0; i < 5; i++) expect((await send('text', { text: 'a' })).body.code).toBe(0);
  expect((await send('text', { text: 'a' })).body.code).toBe(230020);
  expect((await send('text', { text: 'a' }, { receive_id: 'oc_b' })).body.code).toBe(0);
});

it('allows a text more bytes than a post', async () => {
  const { send } = testApp();
  const text = 'a'.repeat(40_000);
  expect((await send('text', { text })).body.code).toBe(0);
  expect((await send('post', { zh_cn: { content: [[{ tag: 'md', text }]] } })).body.code).toBe(230025);
});

it('puts a reply in its parent’s chat and thread, and refuses one to an unknown message', async () => {
  const { feishu, code } = testApp();
  const root = feishu.receive({ group: true });
  const inThread = feishu.receive({ group: true, threadOf: root.id });
  const reply = { msg_type: 'text', content: '{"text":"a"}' };
  expect(await code(`POST /im/v1/messages/${inThread.id}/reply`, reply)).toBe(0);
  expect(feishu.visible(root.chatId)).toMatchObject([
    { replyTo: inThread.id, threadId: expect.stringMatching(/^omt_/) },
  ]);
  expect(await code('POST /im/v1/messages/om_none/reply', reply)).toBe(99992354);
});

it.each([
  [true, 0, 0],
  [false, 230009, 1],
])('with recall %s, answers %i, and the card takes writes either way', async (recall, answer, left) => {
  const { feishu, open, code } = testApp({ recall });
  const card = await open();
  expect(await code(`DELETE /im/v1/messages/${feishu.visible()[0].id}`)).toBe(answer);
  expect(feishu.visible()).toHaveLength(left);
  expect(await card.stream('a')).toBe(0);
});

it('lets no app recall a person’s message', async () => {
  const { feishu, code } = testApp();
  expect(await code(`DELETE /im/v1/messages/${feishu.receive().id}`)).toBe(230026);
});
