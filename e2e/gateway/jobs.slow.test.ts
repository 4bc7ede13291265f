// Jobs that are more than one run of one message, on OpenClaw's defaults: all direct chats share one session.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { exec, read, spawn } from '../../patches/stand-in/script';
import { hasNewConfig } from '../rig/config';
import { startRig, type Rig } from '../rig/rig';
import { everShown, onlyCard, pause, PIXEL, textsOf, untilShown, useSettings } from './card-support';

const PANEL_CHAT = 'oc_panel';
const yieldWith = (args = {}) => ({ tools: [{ name: 'sessions_yield', args }] });

describe.for(['2026.9.5', '2026.7.35'])('%s', (version) => {
  const isNew = hasNewConfig(version);
  let rig: Rig;

  async function untilClosed(...turns) {
    const isClosed = ({ messages }) => messages.length > 0 && !messages.some(({ card }) => card?.streaming);
    await rig.until('the cards to close', () => turns.every(isClosed));
    await rig.settled();
  }

  /** Two tasks that each wait for the test, in the middle of their work. */
  function stocktake(goods) {
    const gates = [pause(), pause()];
    const scripts = [];
    const tasks = ['north', 'south'].map((place, index) => {
      const task = `Count the ${goods} in the ${place}`;
      const result = `${index + 4}0 ${goods}.`;
      scripts.push(
        rig.model.script(task, [{ tools: [read('notes.txt')] }, { before: gates[index].wait, text: result }]),
      );
      return spawn(task, place);
    });
    const untilHeld = () => rig.until('the tasks', () => scripts.every(({ played }) => played.length === 2));
    return { gates, tasks, untilHeld };
  }

  beforeAll(async () => {
    const panel = {
      agents: {
        ownership: 'explicit',
        entries: { main: { workspace: '~/.openclaw/workspace' }, critic: { identity: { name: 'Critic' } } },
      },
      bindings: [{ agentId: 'main', match: { channel: 'feishu' } }],
      broadcast: { [`feishu:${PANEL_CHAT}`]: ['main', 'critic'] },
    };
    const commands = { allowFrom: { '*': ['*'] } };
    const defaults = { model: { fallbacks: ['responses/scripted'] } };
    rig = await startRig({
      version,
      patched: true,
      files: { 'chart.png': PIXEL },
      config: {
        commands,
        ...(isNew ? { ...panel, agents: { ...panel.agents, defaults } } : { agents: { defaults } }),
      },
    });
    useSettings(rig);
  });

  afterAll(async () => {
    const { log } = rig.gateway;
    await rig.close();
    expect(log.match(/.*internal error.*/g)).toBeNull();
  });

  it('people who write during a job each get a queued card, with their own tools and their answer', async () => {
    const busy = pause();
    const first = await rig.chat().send({ steps: [{ before: busy.wait, text: 'First.' }] });
    await rig.until('the first run', () => first.played.length > 0);
    const long = Array.from({ length: 120 }, (_, n) => `Line ${n} of a long answer about plums.`).join(
      '\n\n',
    );
    const waiting = [];
    for (const [word, text] of [
      ['pears', 'Second.\nMEDIA:./chart.png'],
      ['plums', long],
    ]) {
      waiting.push(await rig.chat().send({ steps: [{ tools: [exec(`echo ${word}`)] }, { text }] }));
      await untilShown(rig, waiting.at(-1), '⏳ 排队中…');
    }
    busy.release();
    const [second, third] = waiting;
    await untilClosed(first, second, third);

    expect(onlyCard(first).content).toBe('First.');
    expect(second.messages.map(({ type }) => type)).toEqual(['interactive', 'image']);
    expect(textsOf(second)[0]).toBe('Second.');
    expect(onlyCard(third).content).toBe(long);
    for (const turn of waiting) expect(turn.messages[0].text).toContain('✅ 完成 · 已执行 1 个工具');
    const words = [first, second, third].map((turn) => [...new Set(everShown(turn).match(/pears|plums/g))]);
    expect(words).toEqual([[], ['pears'], ['plums']]);
    expect(first.calls.filter(({ op }) => op.startsWith('reaction'))).toEqual([]);
  });

  it('a hand-over is one card: a row for each task, then the agent’s tools and its answer', async () => {
    const { gates, tasks } = stocktake('apples');
    // Before 2026.9 the agent runs once for each task.
    const interim = isNew ? [] : [{ text: 'NO_REPLY' }];
    const steps = [
      { tools: tasks },
      yieldWith(),
      ...interim,
      { tools: [exec('echo total')] },
      { text: 'Ninety.' },
    ];
    const turn = await rig.chat({ group: true }).send({ steps });
    await untilShown(rig, turn, '⏳ 后台任务 0/2');
    gates[0].release();
    await untilShown(rig, turn, '⏳ 后台任务 1/2');
    expect(turn.messages[0].card.elements.progress).toMatch(/✅ north · 完成[^]*⏳ south/);
    await rig.until('the interim run', () => turn.played[1 + interim.length]?.endedAt);
    gates[1].release();
    await untilShown(rig, turn, 'Ninety.');
    await untilClosed(turn);

    // Before 2026.9 the answer is OpenClaw's own message, just below the card.
    expect(textsOf(turn)).toEqual(isNew ? ['Ninety.'] : ['', 'Ninety.']);
    const card = turn.messages[0].card.elements;
    expect(card.progress).toContain('✅ 完成 · 已执行 3 个工具');
    expect(card.detailspanel_body).toMatch(/后台任务 2\/2[^]*终端/);
    expect(everShown(turn)).not.toContain('continuing');
  });

  it('a hand-over in a direct chat keeps its card while somebody else is answered', async () => {
    const { gates, tasks, untilHeld } = stocktake('figs');
    const steps = [
      { tools: tasks },
      yieldWith({ acknowledgment: 'On it.' }),
      { text: '90 figs.' },
      { text: '90 figs.' },
    ];
    const turn = await rig.chat().send({ steps });
    await untilShown(rig, turn, '⏳ 后台任务 0/2');
    // Any prompt in the session quotes the running tasks, and would be given the steps that they have yet to take.
    await untilHeld();
    const other = await rig.chat().send({ steps: [{ tools: [exec('echo salary')] }, { text: 'Other.' }] });
    await untilShown(rig, other, '✅ 完成');
    for (const gate of gates) gate.release();
    await untilClosed(turn, other);

    expect(onlyCard(other).content).toBe('Other.');
    expect(everShown(turn)).not.toContain('salary');
    expect(turn.messages[0].card.elements.progress).toContain('✅ 完成');
    // In a direct chat, hosts before 2026.9 send what each task has found in place of the agent's words.
    expect(textsOf(turn).sort()).toEqual(isNew ? ['On it.\n\n90 figs.'] : ['', '40 figs.', '50 figs.']);
  });

  it('/stop during a hand-over ends its card as stopped', async () => {
    const { gates, tasks, untilHeld } = stocktake('limes');
    const chat = rig.chat({ group: true });
    const turn = await chat.send({ steps: [{ tools: tasks }, yieldWith()] });
    await untilShown(rig, turn, '⏳ 后台任务 0/2');
    await untilHeld();
    await chat.send({ text: '/stop' });
    await untilClosed(turn).finally(() => gates.forEach((gate) => gate.release()));
    expect(turn.messages[0].card.elements.progress).toContain('⏹ 已停止');
  });

  it('an answer sent with the message tool leaves no empty card', async () => {
    const send = { name: 'message', args: { action: 'send', message: 'By tool.' } };
    // Hosts before 2026.9 take NO_REPLY here for the text that was sent, and send that again, patched or not.
    for (const group of [false, true]) {
      const turn = await rig.chat({ group }).turn([{ tools: [send] }, { text: isNew ? 'NO_REPLY' : '' }]);
      expect(textsOf(turn)).toEqual(['By tool.']);
    }
  });

  // Hosts before 2026.9 let only one agent answer in a group, and do not report retries.
  if (isNew) {
    it('several agents in a group get a card each', async () => {
      const both = pause();
      const ask = (word) => ({ before: both.wait, tools: [exec(`echo ${word}`)] });
      const chat = rig.chat({ group: true, id: PANEL_CHAT });
      const turn = await chat.send({ steps: [ask('a'), ask('b'), { text: 'Yes.' }, { text: 'No.' }] });
      await rig.until('both agents', () => turn.played.length === 2).finally(both.release);
      await rig.settled();

      const cards = turn.messages.map(({ card }) => card);
      expect(cards.map(({ title }) => title).sort()).toEqual(['Critic', 'main']);
      expect(textsOf(turn).sort()).toEqual(['No.', 'Yes.']);
      for (const { elements } of cards) expect(elements.progress).toContain('✅ 完成 · 已执行 1 个工具');
    });

    it('retries of a busy model show on the card', async () => {
      const shown = pause();
      const steps = [{ httpError: 429 }, { httpError: 429 }, { before: shown.wait, text: 'At last.' }];
      const turn = await rig.chat().send({ steps });
      await untilShown(rig, turn, '⏳ 模型繁忙，正在重试 3/10').finally(shown.release);
      await untilClosed(turn);
      expect(onlyCard(turn).content).toBe('At last.');
    });
  }

  // Last, because OpenClaw then avoids the first model for a while.
  it('a fallback is in the footer, and no message of its own', async () => {
    const turn = await rig.chat().turn([{ httpError: 401 }, { text: 'From the other model.' }]);
    expect(onlyCard(turn).content).toBe('From the other model.');
    expect(onlyCard(turn).note).toContain('已改用备用模型 responses/scripted');
  });
});
