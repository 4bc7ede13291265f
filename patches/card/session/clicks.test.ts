// Buttons on a job's card, up to the message that a click stands for. e2e/gateway has the rest.
import { expect } from 'vitest';
import { ask } from '../../stand-in/script';
import { DEFAULT_SETTINGS } from '../contract/settings';
import { sleep } from '../feishu/refusals';
import { scenario as anyScenario } from '../testing/fake-clock';
import { enqueue, handOver, SESSION, SESSION_SDK } from '../testing/jobs';

const sdk = { ...SESSION_SDK, resolveCommandAuthorization: () => ({ isAuthorizedSender: true }) };
const scenario = (name, script) => anyScenario(name, script, { sdk });
const PROMPT = { text: 'Question for you', channelData: { askUser: {} } };

const buttonsOf = (turn) => Object.keys(turn.messages[0].card.buttons);

async function working(bot, settings = {}, options = {}) {
  bot.wrapper.store.settings = () => ({ ...DEFAULT_SETTINGS, notifyAfter: 0, ...settings });
  const { turn } = bot.people.say('Do it', { sessionKey: SESSION, ...options });
  await sleep(10);
  turn.start().tool('exec', { command: 'make' });
  await sleep(3000);
  return turn;
}

/** OpenClaw's records of approvals. */
function approvals(bot, ...commands) {
  const records = commands.map((command, index) => ({ id: `id-${index}`, request: { command } }));
  const decisions = new Map();
  bot.plugin.seam.getFeishuRuntime().gateway = {
    request: async (method, { id }) =>
      ({ 'exec.approval.list': records, 'approval.get': { approval: { decision: decisions.get(id) } } })[
        method
      ],
  };
  const report = (runId, phase, id) =>
    bot.emit(runId, 'lifecycle', { phase, approvalId: id, toolCallId: 'call-1' });
  return {
    raise: (runId) => (records.forEach(({ id }) => report(runId, 'waiting-approval', id)), sleep(1000)),
    async obey(runId, command, meanwhile = () => undefined) {
      await sleep(10);
      const [, id, decision] = command.heard.split(/Name: \/approve | /);
      decisions.set(id, decision);
      report(runId, 'approval-resolved', id);
      await meanwhile();
      await command.turn.finish(`✅ Approval ${decision} submitted for ${id}.`);
    },
  };
}

scenario('Stop takes only the asker’s click, once, and only while its run lasts', async (bot) => {
  const first = await working(bot, { stopButton: 'on' }, { group: true });
  const [card] = first.messages;
  const [label] = buttonsOf(first);
  expect(bot.people.click(card, label, { person: 'ou_other' })).toBeUndefined();
  const stop = bot.people.click(card, label);
  expect(bot.people.click(card, label)).toBeUndefined();
  await sleep(10);
  expect(stop.heard).toBe('Name: /stop');
  await Promise.all([stop.turn.finish(), first.finish('Done')]);
  const second = await working(bot, { stopButton: 'on' }, { chatId: first.chatId });
  expect(bot.people.click(card, label)).toBeUndefined();
  await second.finish('Done');
});

scenario('OpenClaw’s word on a stop is shown only if the run goes on', async (bot) => {
  for (const stops of [true, false]) {
    const turn = await working(bot, { stopButton: 'on' });
    if (stops) setTimeout(() => turn.endRun({ aborted: true }), 2000);
    await bot.people.click(turn.messages[0], '停止').turn.finish('Agent was aborted.');
    expect(turn.texts.slice(1)).toEqual(stops ? [] : ['Agent was aborted.']);
    await turn.finish();
    expect(turn.card.progress).toContain(stops ? '⏹ 已停止' : '✅ 完成');
  }
});

scenario('a click counts though Feishu is slow to confirm the card', async (bot) => {
  bot.feishu.fault = ({ op }) => (op === 'message.send' ? { kind: 'slow', ms: 4000 } : undefined);
  const turn = await working(bot, { stopButton: 'on' });
  bot.people.click(turn.messages[0], '停止');
  await sleep(2000);
  const stop = bot.people.received.at(-1);
  expect(stop.heard).toBe('Name: /stop');
  await Promise.all([stop.turn.finish(), turn.finish('Done')]);
});

scenario('Stop costs no call', async (bot) => {
  const costs = [];
  for (const stopButton of ['off', 'on']) {
    const before = bot.feishu.calls.length;
    const turn = await working(bot, { stopButton });
    expect(buttonsOf(turn)).toEqual(stopButton === 'on' ? ['停止'] : []);
    await turn.finish('Done');
    costs.push(bot.feishu.calls.slice(before).filter(({ op }) => op !== 'token').length);
  }
  expect(costs[1]).toBe(costs[0]);
});

scenario('a queued card gets Stop when its run starts', async (bot) => {
  const first = await working(bot, { stopButton: 'on' });
  const { turn, run } = await enqueue(bot);
  await first.finish('First');
  expect(buttonsOf(turn)).toEqual([]);
  const work = async () => (await sleep(2000), expect(buttonsOf(turn)).toEqual(['停止']));
  await run(turn, work, () => bot.send(turn.chatId, { text: 'Second' }));
  expect([turn.texts, buttonsOf(turn)]).toEqual([['Second'], []]);
});

scenario('approvals come one at a time, and a double click does not reach the next', async (bot) => {
  const turn = await working(bot);
  const { raise, obey } = approvals(bot, 'rm a', 'rm b');
  await raise(turn.runId);
  expect(turn.messages[0].text).toMatch(/\nrm a\n/);
  await obey(turn.runId, bot.people.click(turn.messages[0], '允许一次'));
  await sleep(800);
  expect(turn.messages[0].text).toMatch(/\nrm b\n/);
  expect(bot.people.click(turn.messages[0], '允许一次')).toBeUndefined();
  await sleep(2000);
  await obey(turn.runId, bot.people.click(turn.messages[0], '拒绝'));
  await turn.finish('Done');
  expect(turn.card.detailspanel_body).toMatch(/✓ 已允许一次.*ou_user.*\n.*✗ 已拒绝.*ou_user/);
  expect(turn.texts).toEqual(['Done', '⏸ 等待审批，见上方卡片']);
});

scenario('a job that ends before OpenClaw has replied to the click still says who decided', async (bot) => {
  const turn = await working(bot);
  const { raise, obey } = approvals(bot, 'rm a');
  await raise(turn.runId);
  const click = bot.people.click(turn.messages[0], '允许一次');
  await Promise.all([obey(turn.runId, click, () => sleep(1000)), sleep(100).then(() => turn.finish('Done'))]);
  expect([turn.card.detailspanel_body, turn.texts.length]).toEqual([expect.stringContaining('ou_user'), 2]);
});

scenario('an approval that OpenClaw will not show can only be denied', async (bot) => {
  const turn = await working(bot);
  bot.emit(turn.runId, 'lifecycle', { phase: 'waiting-approval', approvalId: 'id', toolCallId: 'call-1' });
  await sleep(1000);
  expect([buttonsOf(turn), turn.messages[0].text]).toEqual([['拒绝'], expect.stringContaining('无法读取')]);
  await turn.finish('Done');
});

scenario('an approval that the run does not wait for is left to OpenClaw’s own message', async (bot) => {
  const turn = await working(bot);
  bot.emit(turn.runId, 'approval', { phase: 'requested', approvalId: 'id', toolCallId: 'call-1' });
  await sleep(1000);
  expect([buttonsOf(turn), turn.messages.length]).toEqual([[], 1]);
  await turn.finish('I have asked.');
  expect(turn.card.detailspanel_body).toContain('⏸ 等待审批 · 终端 make');
});

scenario('a click that OpenClaw does not obey is told why, and can be tried again', async (bot) => {
  const turn = await working(bot);
  await approvals(bot, 'rm a').raise(turn.runId);
  for (const reply of [
    '❌ Failed to submit approval: closed',
    '❌ You are not authorized to approve exec requests.',
  ]) {
    await bot.people.click(turn.messages[0], '允许一次').turn.finish(reply);
    await sleep(2000);
  }
  expect(turn.texts.slice(2)).toEqual(['❌ Failed to submit approval: closed', '你没有审批权限。']);
  await turn.finish('Done');
});

scenario('a path answers a question, and a reaction does not', async (bot) => {
  const turn = await working(bot);
  turn.tool('ask_user', ask([['Folder', 'Here', 'There']]).args);
  await turn.deliver(PROMPT, 'tool');
  const place = { chatId: turn.chatId, sessionKey: SESSION };
  const reaction = bot.people.say('[reacted with THUMBSUP]', { ...place, isReaction: true });
  await sleep(10);
  await reaction.turn.idle();
  const answer = bot.people.say('/data/reports', place);
  await sleep(10);
  expect([reaction.heard, answer.heard]).toEqual(['Name: [reacted with THUMBSUP]', '/data/reports']);
  await Promise.all([answer.turn.idle(), turn.finish('Done')]);
});

scenario('a background task’s approval stands in the card of its job', async (bot) => {
  const turn = await working(bot);
  const { raise, obey } = approvals(bot, 'rm a');
  const [task] = await handOver(turn, ['north']);
  await raise(task);
  await obey(task, bot.people.click(turn.messages[0], '允许一次'));
  await sleep(1000);
  expect([buttonsOf(turn), turn.card.detailspanel_body]).toEqual([
    [],
    expect.stringContaining('✓ 已允许一次'),
  ]);
  bot.emit(task, 'lifecycle', { phase: 'end' });
});

scenario(
  'a question that the card cannot show goes as OpenClaw’s own prompt, and can be answered',
  async (bot) => {
    const turn = await working(bot);
    bot.feishu.switches.audit = /Which city/;
    const end = turn.tool('ask_user', ask([['Which city', 'Beijing', 'Shanghai']]).args);
    await turn.deliver(PROMPT, 'tool');
    expect(turn.texts).toEqual(['', PROMPT.text]);
    const answer = bot.people.say('shanghai', { chatId: turn.chatId, sessionKey: SESSION });
    await sleep(10);
    expect(answer.heard).toBe('2');
    bot.feishu.switches.audit = undefined;
    end();
    await Promise.all([answer.turn.finish(), turn.finish('Booked')]);
    expect([turn.texts, turn.messages[0].card.streaming]).toEqual([['Booked', PROMPT.text], false]);
  },
);

scenario('an answer that OpenClaw does not take is asked for again', async (bot) => {
  const turn = await working(bot, { pace: 'economy' });
  turn.tool('ask_user', ask([['City', 'Beijing', 'Shanghai']]).args);
  await turn.deliver(PROMPT, 'tool');
  await bot.people.click(turn.messages[0], 'Beijing').turn.finish('The answer was not sent.');
  await sleep(1000);
  expect(buttonsOf(turn)).toEqual([]);
  await sleep(4000);
  expect(buttonsOf(turn)).toEqual(['Beijing', 'Shanghai']);
  await turn.finish('Done');
});

scenario(
  'buttons arrive and go though responses are lost, and after the ten minutes of streaming',
  async (bot) => {
    for (const [waitMs, faults] of [
      [0, [{ kind: 'lose' }]],
      [0, [{ kind: 'drop' }]],
      [601_000, []],
    ]) {
      const turn = await working(bot, { pace: 'economy' });
      await sleep(waitMs);
      const { raise } = approvals(bot, 'rm a');
      const left = [...faults];
      bot.feishu.fault = ({ op }) => (op === 'card.batch' ? left.shift() : undefined);
      await raise(turn.runId);
      await sleep(20_000);
      expect([left, buttonsOf(turn), turn.messages[0].card.summary]).toEqual([
        [],
        ['允许一次', '始终允许', '拒绝'],
        '⏸ 等待审批',
      ]);
      left.push(...faults);
      await turn.finish('Done');
      await sleep(20_000);
      expect([turn.texts[0], buttonsOf(turn)]).toEqual(['Done', []]);
    }
  },
);
