// Approvals in the card. The bot asks before any command that is not on its list, and has one owner.
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { exec, read } from '../../patches/stand-in/script';
import { mergeConfig, SESSION_PER_PERSON } from '../rig/config';
import { startRig, type Rig } from '../rig/rig';
import { everShown, untilShown, useSettings } from './card-support';
import { buttonOn, buttonsOf, cardsOf, chatIn, marker, notesOf, PLACES } from './conversation-support';
import { statusesOf, untilAllClosed, WITH_TOPICS } from './conversation-support';

const OWNER = 'ou_owner';
/** OpenClaw offers no more for a program that the bot's own account could replace. */
const BUTTONS = expect.arrayContaining(['允许一次', '拒绝']);
const ASKS_FOR_A_FILE = `(api) => api.on('before_tool_call', ({ params }) => {
  const timeoutMs = params.path === 'late.txt' ? 5000 : 60000;
  if (/^(?:salaries|late).txt$/.test(params.path)) return { requireApproval: { title: 'Read a private file', description: params.path, timeoutMs } };
})`;

let rig: Rig;

beforeAll(async () => {
  const config = {
    ...SESSION_PER_PERSON,
    commands: { ownerAllowFrom: [OWNER] },
    tools: { exec: { host: 'gateway', security: 'allowlist', ask: 'on-miss' } },
  };
  rig = await startRig({
    patched: true,
    config: mergeConfig(config, WITH_TOPICS),
    plugins: { guard: ASKS_FOR_A_FILE },
    files: { 'salaries.txt': 'Li: 9000' },
  });
  useSettings(rig, { toolDetail: 'always' });
});

afterAll(async () => {
  const { log } = rig.gateway;
  await rig.close();
  expect(log.match(/.*internal error.*/g)).toBeNull();
});

async function pending(chat, wrap = (command) => command) {
  const { name, hasRun } = marker(rig);
  const turn = await chat.send({ steps: [{ tools: [exec(wrap(`touch ${name}`))] }, { text: 'Over.' }] });
  await rig.until('the approval', () => everShown(turn).includes('需要审批'));
  return { turn, name, hasRun, record: () => cardsOf(turn)[0].card.elements.detailspanel_body };
}

async function click(chat, turn, label, user = chat.user) {
  const { id, value } = await buttonOn(rig, turn, label);
  await chat.click(id, value, user, true);
}

/** The owner's direct chat, and what comes there from now on. */
function ownersChat() {
  const chat = rig.chat({ user: OWNER });
  rig.feishu.receive({ chatId: chat.id, userId: OWNER });
  return {
    chat,
    get messages() {
      return rig.feishu.visible(chat.id);
    },
  };
}

function withSettings(settings) {
  useSettings(rig, settings);
  return () => useSettings(rig, { toolDetail: 'always' });
}

describe.for(PLACES)('in a %s', (place) => {
  const mention = place === 'direct chat' ? '' : `<at user_id="${OWNER}"></at> `;

  it('the whole command shows, one notice goes, and a double click runs it once', async () => {
    const chat = chatIn(rig, place, OWNER);
    const { turn, name, hasRun, record } = await pending(chat);
    await rig.until('the notice', () => notesOf(turn).length > 0);
    expect(cardsOf(turn)[0].card).toMatchObject({
      summary: '⏸ 等待审批',
      text: expect.stringContaining(`\ntouch ${name}\n`),
    });
    expect([buttonsOf(turn), hasRun()]).toEqual([BUTTONS, false]);
    const { id, value } = await buttonOn(rig, turn, '允许一次');
    await Promise.all([chat.click(id, value, OWNER, true), chat.click(id, value)]);
    await untilAllClosed(rig, turn);

    expect([hasRun(), buttonsOf(turn), notesOf(turn)]).toEqual([
      true,
      [],
      [`${mention}⏸ 等待审批，见上方卡片`],
    ]);
    expect(record()).toMatch(/✓ 已允许一次 · <person id='ou_owner'.* · 终端 touch/);
  });

  it('what the card says to type works at once, past a message that waits', async () => {
    const chat = chatIn(rig, place, OWNER);
    const { turn, hasRun, record } = await pending(chat);
    await chat.send({ text: '/whoami' });
    await chat.send({ text: /\/approve \w+ allow-once/.exec(everShown(turn))[0] });
    await untilAllClosed(rig, turn);
    expect([hasRun(), record()]).toEqual([true, expect.stringMatching(/✓ 已允许一次.*ou_owner/)]);
    expect(everShown(turn)).not.toContain('submitted');
  });

  it('/stop ends the wait, and a late click runs nothing', async () => {
    const chat = chatIn(rig, place, OWNER);
    const { turn, hasRun, record } = await pending(chat);
    const { id, value } = await buttonOn(rig, turn, '允许一次');
    await chat.send({ text: '/stop' });
    await untilAllClosed(rig, turn);
    await chat.click(id, value);
    await sleep(1500);
    expect([statusesOf(turn), hasRun(), record()]).toEqual([
      ['⏹ 已停止'],
      false,
      expect.stringContaining('⏹ 已取消'),
    ]);
  });

  it('someone whom OpenClaw would not obey gets no Stop, and the owner is asked for them', async () => {
    const restore = withSettings({ toolDetail: 'always', stopButton: 'on' });
    const owner = ownersChat();
    const chat = chatIn(rig, place);
    const { turn, hasRun, record } = await pending(chat).finally(restore);
    await untilShown(rig, turn, place === 'direct chat' ? '你没有审批权限。已私聊发给审批人' : '/approve');
    expect(buttonsOf(turn)).toEqual(place === 'direct chat' ? [] : BUTTONS);
    if (place !== 'direct chat') {
      await click(chat, turn, '允许一次');
      await untilShown(rig, turn, `<at user_id="${chat.user}"></at> 你没有审批权限。`);
    }
    await click(owner.chat, owner, '拒绝');
    await untilAllClosed(rig, turn);
    await rig.until('the owner’s card to close', () => !owner.messages[0].card.streaming);

    expect([hasRun(), record()]).toEqual([false, expect.stringMatching(/✗ 已拒绝.*ou_owner/)]);
    expect(owner.messages.map(({ card }) => [card.elements.content, card.buttons])).toEqual([
      [expect.stringContaining('✗ 已拒绝'), {}],
    ]);
  });
});

it('where commands are hidden, as by default in a group, it is read and allowed in the approver’s direct chat', async () => {
  const restore = withSettings({});
  const owner = ownersChat();
  const chat = chatIn(rig, 'group', OWNER);
  const { turn, name, hasRun } = await pending(chat).finally(restore);
  await untilShown(rig, turn, '本会话不显示命令，因此这里只能拒绝。已私聊发给审批人');
  expect(buttonsOf(turn)).toEqual(['拒绝']);
  expect(owner.messages[0].text).toContain(`touch ${name}`);
  await click(owner.chat, owner, '允许一次');
  await untilAllClosed(rig, turn);
  expect([hasRun(), notesOf(turn)]).toEqual([true, []]);
  expect(everShown(turn)).not.toContain(name);
});

it.for([
  ['too long to show', (command) => `echo ${'a b '.repeat(600)}; ${command}`, '内容过长'],
  [
    'masked over more than a word',
    (command) => `${command} --password 'two words; and more'`,
    '部分内容已被遮盖',
  ],
])('a command that is %s can only be denied, whatever is clicked or forged', async ([, wrap, reason]) => {
  const chat = chatIn(rig, 'direct chat', OWNER);
  const { turn, hasRun } = await pending(chat, wrap);
  expect(cardsOf(turn)[0].text).toMatch(new RegExp(`${reason}.*OpenClaw 控制台`));
  expect(buttonsOf(turn)).toEqual(['拒绝']);
  expect(everShown(turn)).not.toContain('allow-');
  const { id, value } = await buttonOn(rig, turn, '拒绝');
  const { request } = JSON.parse(value.m.choice);
  await chat.click(id, JSON.parse(JSON.stringify(value).replace('deny', 'allow-once')));
  await chat.click(id, { ...value, k: 'quick', q: `/approve ${request} allow-once`, m: {}, c: {} });
  await sleep(1500);
  expect(statusesOf(turn)).toEqual(['⏸ 等待审批']);
  await click(chat, turn, '拒绝');
  await untilAllClosed(rig, turn);
  expect(hasRun()).toBe(false);
});

it('a click on a forwarded card does nothing', async () => {
  const chat = chatIn(rig, 'direct chat', OWNER);
  const { turn, hasRun } = await pending(chat);
  const { value } = await buttonOn(rig, turn, '允许一次');
  await rig.chat({ user: OWNER, group: true }).click('om_forwarded', value);
  await chat.click('om_forwarded', value);
  await sleep(1500);
  expect([statusesOf(turn), hasRun()]).toEqual([['⏸ 等待审批'], false]);
  await click(chat, turn, '拒绝');
  await untilAllClosed(rig, turn);
});

it('another plugin’s approval has the same buttons, and says when it has expired', async () => {
  const chat = chatIn(rig, 'direct chat', OWNER);
  const turn = await chat.send({
    steps: [{ tools: [read('salaries.txt')] }, { tools: [read('late.txt')] }, { text: 'Read.' }],
  });
  await click(chat, turn, '始终允许');
  await untilAllClosed(rig, turn);
  expect(turn.played[1].toolResults.at(-1)).toContain('Li: 9000');
  expect(everShown(turn)).toContain('Read a private file');
  expect(cardsOf(turn)[0].card.elements.detailspanel_body).toMatch(
    /✓ 已始终允许.*salaries[^]*⌛ 已过期.*late/,
  );
});

it('after a restart the buttons are gone, and a click runs nothing, with the patch or without', async () => {
  const chat = chatIn(rig, 'direct chat', OWNER);
  const { turn, hasRun } = await pending(chat);
  const { id, value } = await buttonOn(rig, turn, '允许一次');
  await rig.stop('SIGKILL');
  await rig.start();
  await chat.click(id, value);
  await rig.until(
    'the card to close',
    () => !cardsOf(turn)[0].card.streaming && buttonsOf(turn).length === 0,
  );
  await rig.rollBack();
  await rig.stop();
  await rig.start();
  await chat.click(id, value);
  await untilShown(rig, turn, 'This card action has expired');
  expect(hasRun()).toBe(false);
});
