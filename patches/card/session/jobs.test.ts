// Jobs that are more than one run of one message. e2e/gateway/jobs.slow.test.ts has them on a real gateway.
import { describe, expect, vi } from 'vitest';
import { sleep } from '../feishu/refusals';
import { scenario as anyScenario } from '../testing/fake-clock';
import { CONTINUING, enqueue, handOver, resume, sending, SESSION, SESSION_SDK } from '../testing/jobs';

const MINUTE = 60_000;
const scenario = (name, script, sdk = {}) =>
  anyScenario(name, script, { sdk: Object.assign(sdk, { ...SESSION_SDK, ...sdk }) });
const status = ({ card }) => card.progress?.replace(/<\/?font[^>]*>/g, '').split('  \n');
const ask = (bot) => bot.dispatch({ sessionKey: SESSION }).start();
const end = (bot, id, data = {}) => bot.emit(id, 'lifecycle', { phase: 'end', ...data });
const nothing = async () => {};

describe('a queued message', () => {
  scenario(
    'has a card at once, which gets its own tools and answer whoever’s callbacks report them',
    async (bot) => {
      const [second, third] = [await enqueue(bot), await enqueue(bot)];
      await sleep(1000);
      expect([status(second.turn), status(third.turn)]).toEqual([['⏳ 排队中…'], ['⏳ 排队中…']]);
      const work = async () => {
        third.turn.on('onToolStart', { toolCallId: 'c1', name: 'exec', args: { command: 'cat salary' } });
        await sleep(9000);
      };
      await second.run(third.turn, work, sending(bot, second.turn, 'Second'));
      expect([...second.turn.texts, ...status(second.turn)]).toEqual([
        'Second',
        '✅ 完成 · 已执行 1 个工具 · 10s',
      ]);
      expect(status(third.turn)).toEqual(['⏳ 排队中…']);
      await third.run(third.turn, nothing, sending(bot, third.turn, { text: 'Third', mediaUrl: 'a.png' }));
      expect(third.turn.texts).toEqual(['Third', 'a.png']);
      expect(bot.plugin.typedIn).toBeUndefined();
    },
  );

  scenario('shows nothing of a run that belongs to another channel', async (bot) => {
    const queued = await enqueue(bot);
    const done = ask(bot);
    await done.finish('Done');
    for (const turn of [queued.turn, done]) {
      turn.on('onAgentRunStart', 'from-elsewhere');
      turn.on('onToolStart', { toolCallId: 'c1', name: 'exec', args: { command: 'cat salary' } });
    }
    await sleep(5000);
    await queued.run({ on() {} }, nothing, sending(bot, queued.turn, 'Mine'));
    expect([queued.turn.texts, done.texts]).toEqual([['Mine'], ['Done']]);
    expect(JSON.stringify(bot.feishu.calls)).not.toContain('salary');
  });

  scenario(
    'keeps its card where its turn is put off, and takes no report of an older task for its run',
    async (bot) => {
      const queued = await enqueue(bot);
      const putOff = queued.turn.options.queuedDeliveryCorrelations[0].begin();
      await resume(bot, ['older'], sending(bot, queued.turn, 'Older result'));
      putOff();
      await sleep(2000);
      expect(status(queued.turn)).toEqual(['⏳ 排队中…']);
      await queued.run(queued.turn, nothing, sending(bot, queued.turn, 'Mine'));
      expect(queued.turn.texts).toEqual(['Mine', 'Older result']);
    },
  );

  for (const signal of ['onAdopted', 'onAbandoned']) {
    scenario(`loses its card if it leaves the queue with no turn (${signal})`, async (bot) => {
      const queued = await enqueue(bot);
      await sleep(1000);
      expect(await queued.turn.warnsOfNoReply()).toBe(false);
      queued.signal(signal);
      await sleep(1000);
      expect(queued.turn.messages).toEqual([]);
    });
  }

  scenario(
    'has a card too where OpenClaw holds its dispatch, unless OpenClaw answers it by itself',
    async (bot) => {
      const first = ask(bot);
      const [second, command, stop] = ['And me', '@_user_1 /status', 'stop'].map(
        (text) => bot.people.say(text, { sessionKey: SESSION }).turn,
      );
      await stop.deliver({ text: 'Agent was aborted.' });
      await sleep(1000);
      expect(stop.messages).toMatchObject([{ type: 'post' }]);
      await stop.idle();
      expect([status(second), command.messages]).toEqual([['⏳ 排队中…'], []]);
      await first.finish('First');
      second.start();
      await sleep(2000);
      expect(status(second)).toEqual(['⏳ 思考中...']);
      await second.finish('Second');
      expect(second.texts).toEqual(['Second']);
    },
  );

  scenario(
    'takes no message that is for another chat, or that comes while its run is at work',
    async (bot) => {
      const [queued, other] = [await enqueue(bot), bot.dispatch()];
      await queued.run(queued.turn, sending(bot, queued.turn, 'A reminder'), async () => {
        await sending(bot, other, 'Elsewhere')();
        await bot.send(queued.turn.chatId, { text: 'In a thread' }, 'om_another');
        await sending(bot, queued.turn, 'Mine')();
      });
      await sending(bot, queued.turn, 'Afterwards')();
      expect(queued.turn.texts.toSorted()).toEqual(['A reminder', 'Afterwards', 'In a thread', 'Mine']);
      expect(queued.turn.card.content).toBe('Mine');
      expect(other.messages).toMatchObject([{ type: 'post', text: 'Elsewhere' }]);
    },
  );
});

describe('a hand-over', () => {
  scenario('is one card, with a row for each task and then the agent’s tools and answer', async (bot) => {
    const turn = ask(bot);
    const tasks = await handOver(turn, ['North', 'South']);
    expect(await turn.warnsOfNoReply()).toBe(false);
    bot.emit(tasks[1], 'tool', { phase: 'start', name: 'read', toolCallId: 'c', args: { path: 'a.md' } });
    end(bot, tasks[0]);
    await sleep(5000);
    expect(status(turn)).toEqual(['✅ North · 完成', '⏳ South · 读取 a.md', '⏳ 后台任务 1/2']);
    const calls = bot.feishu.calls.length;
    await sleep(8 * MINUTE);
    expect(bot.feishu.calls).toHaveLength(calls);
    end(bot, tasks[1]);
    await resume(bot, tasks, sending(bot, turn, 'Ninety'));
    await sleep(1000);
    expect(turn.texts).toEqual(['Ninety', '回复已完成，见上方卡片']);
    expect(status(turn)).toEqual(['✅ 完成 · 已执行 3 个工具 · 8m09s']);
    expect(turn.card.detailspanel_body).toMatch(
      /后台任务 2\/2\*\*\n- ✅ North · 完成\n- ✅ South · 完成[^]*- sum/,
    );
    expect(JSON.stringify(bot.feishu.calls)).not.toContain('continuing');
  });

  scenario('gathers what the agent says as each task reports', async (bot) => {
    const turn = ask(bot);
    const tasks = await handOver(turn, ['North', 'South', 'West'], 'On it.');
    for (const [index, deliver] of [
      sending(bot, turn, 'Forty.'),
      nothing,
      sending(bot, turn, 'Ninety.'),
    ].entries()) {
      expect(turn.messages[0].card.streaming).toBe(true);
      end(bot, tasks[index]);
      await resume(bot, [tasks[index]], deliver);
      await sleep(10_000);
    }
    expect(turn.messages).toMatchObject([
      { card: { streaming: false, elements: { content: 'On it.\n\nForty.\n\nNinety.' } } },
    ]);
  });

  scenario(
    'ends on the answer, though the agent has just started a task that it does not wait for',
    async (bot) => {
      const turn = ask(bot);
      const tasks = await handOver(turn, ['North']);
      end(bot, tasks[0]);
      await resume(bot, tasks, () => {
        const result = { details: { runId: 'later' } };
        bot.emit(`announce:${tasks[0]}`, 'tool', {
          phase: 'result',
          name: 'sessions_spawn',
          toolCallId: 's',
          result,
        });
        return sending(bot, turn, 'Forty')();
      });
      await sleep(2000);
      expect(turn.messages.map(({ card }) => [card.elements.content, card.streaming])).toEqual([
        ['Forty', false],
        ['', true],
      ]);
    },
  );

  scenario('also follows where the agent has only fallen silent', async (bot) => {
    const turn = ask(bot);
    turn.tool('sessions_spawn', { label: 'North' })({ result: { details: { runId: 'child' } } });
    await turn.finish(CONTINUING);
    end(bot, 'child');
    await resume(bot, ['child'], sending(bot, turn, 'Forty'));
    expect(turn.texts).toEqual(['Forty']);
  });

  scenario('ends as done, above the answer, on a host that has no adapter to take it from', async (bot) => {
    bot.plugin.seam.getFeishuRuntime().channel.outbound = undefined;
    const turn = ask(bot);
    const tasks = await handOver(turn, ['North']);
    end(bot, tasks[0]);
    await resume(bot, tasks, sending(bot, turn, 'Forty'));
    await sleep(1000);
    expect(turn.texts).toEqual(['', 'Forty']);
    expect(status(turn)[0]).toMatch(/^✅ 完成/);
  });

  for (const [how, outcome] of [
    [{}, '↪ 已交给后台任务'],
    [{ aborted: true }, '⏹ 已停止'],
    [{ phase: 'error' }, '⚠️ 未完成'],
  ]) {
    scenario(`whose agent is not started again ends as ${outcome}`, async (bot) => {
      const turn = ask(bot);
      const tasks = await handOver(turn, ['North'], null);
      end(bot, tasks[0], how);
      await sleep(4 * MINUTE);
      expect(status(turn)[0]).toContain(outcome);
    });
  }

  scenario(
    'waits while its session has another job’s task or another channel’s run, and for a slow delivery',
    async (bot) => {
      const [turn, other] = [ask(bot), ask(bot)];
      const [tasks, others] = [await handOver(turn, ['North']), await handOver(other, ['South'])];
      end(bot, tasks[0]);
      await sleep(10 * MINUTE);
      bot.emit('web-chat', 'lifecycle', { phase: 'start' }, SESSION);
      end(bot, others[0]);
      await sleep(10 * MINUTE);
      end(bot, 'web-chat');
      await resume(bot, tasks, () => sleep(MINUTE).then(sending(bot, turn, 'Forty')));
      await resume(bot, others, sending(bot, other, 'Fifty'));
      expect([turn.card.content, other.card.content]).toEqual(['Forty', 'Fifty']);
    },
  );

  scenario(
    'takes no message once its run has ended, and shows no run that is another job’s too',
    async (bot) => {
      const [turn, other, silent] = [ask(bot), ask(bot), ask(bot)];
      const tasks = [];
      for (const each of [turn, other, silent]) tasks.push(...(await handOver(each, ['North'])));
      for (const id of tasks) end(bot, id);
      await resume(bot, tasks.slice(2), nothing);
      await sending(bot, silent, 'A reminder')();
      await resume(bot, tasks.slice(0, 2), sending(bot, turn, 'Both'));
      await sleep(2000);
      expect([turn.texts, silent.texts]).toEqual([
        ['', 'Both'],
        ['', 'A reminder'],
      ]);
      expect(turn.messages[0].text + other.messages[0].text).not.toContain('sum');
    },
  );

  const policy = { resolveSendPolicy: vi.fn() };
  scenario(
    'shows no more once the chat has been muted',
    async (bot) => {
      policy.resolveSendPolicy.mockReturnValue('allow');
      const turn = ask(bot);
      const tasks = await handOver(turn, ['North', 'South']);
      policy.resolveSendPolicy.mockReturnValue('deny');
      end(bot, tasks[0]);
      await sleep(100);
      bot.emit(`announce:${tasks[0]}`, 'lifecycle', { phase: 'start' }, SESSION);
      await sleep(100);
      bot.emit(`announce:${tasks[0]}`, 'tool', {
        phase: 'start',
        name: 'exec',
        toolCallId: 'x',
        args: { command: 'salary' },
      });
      await sleep(5000);
      expect(turn.messages).toMatchObject([{ card: { streaming: false } }]);
      expect(JSON.stringify(bot.feishu.calls)).not.toContain('salary');
    },
    policy,
  );

  scenario('leaves a card to each task that outlives the answer, and to no other', async (bot) => {
    const turn = ask(bot);
    for (const label of ['Quick', 'Slow'])
      turn.tool('sessions_spawn', { label })({ result: { details: { runId: label } } });
    bot.emit('Slow', 'tool', { phase: 'start', name: 'read', toolCallId: 'c', args: { path: 'early.md' } });
    end(bot, 'Quick');
    await sleep(2000);
    expect(turn.messages).toHaveLength(1);
    await turn.finish('Begun');
    end(bot, 'Slow');
    await sleep(2000);
    expect(turn.messages.map(({ card }) => card.title)).toEqual([undefined, '🧾 后台任务 · Slow']);
    expect(turn.messages[1].text).toMatch(/✅ 完成 · 已执行 1 个工具[^]*early\.md/);
  });
});

const speaker = { getGroupThreadDeliverySession: vi.fn() };
scenario(
  'several agents get a card each, and another for each round',
  async (bot) => {
    const as = (agentId) =>
      speaker.getGroupThreadDeliverySession.mockReturnValue(
        agentId && { agentId, sessionKey: `agent:${agentId}:g` },
      );
    as(undefined);
    const turn = bot.dispatch({ group: true });
    for (const agent of ['writer', 'critic', 'mute']) {
      as(agent);
      turn.on('onAgentRunStart', agent);
      if (agent !== 'mute') turn.partial(`The ${agent} begins`);
      await sleep(1000);
    }
    for (const [agent, text] of [
      ['critic', 'No'],
      ['writer', 'Yes'],
    ]) {
      as(agent);
      await turn.deliver({ text });
    }
    turn.on('onAgentRunStart', 'writer-again');
    await turn.deliver({ text: 'Yes' });
    as(undefined);
    await turn.idle();
    expect(await turn.warnsOfNoReply()).toBe(false);
    expect(turn.messages.map(({ card }) => [card.title, card.elements.content, card.streaming])).toEqual([
      ['writer', 'Yes', false],
      ['critic', 'No', false],
      ['writer', 'Yes', false],
    ]);
  },
  speaker,
);

describe('waiting on the model', () => {
  scenario('a retry shows until the model answers', async (bot) => {
    const turn = ask(bot);
    bot.emit(turn.runId, 'run_status', { phase: 'retrying', attempt: 3, maxAttempts: 10 });
    bot.emit(turn.runId, 'lifecycle', { phase: 'start' });
    turn.on('onItemEvent', { kind: 'model-wait' });
    await sleep(2000);
    expect(status(turn)).toEqual(['⏳ 模型繁忙，正在重试 3/10']);
    turn.partial('Here');
    await sleep(3000);
    expect(status(turn)).toEqual(['⏳ 生成回复中…']);
    await turn.finish('Here');
  });

  scenario('a change of model is in the footer, unless its words are new to us', async (bot) => {
    const seen = [];
    for (const text of [
      '↪️ Model Fallback: b/two (selected a/one; auth)',
      '↪️ Model Fallback cleared: a/one',
      'New words',
    ]) {
      const turn = ask(bot);
      await sleep(1000);
      await turn.finish({ text, isFallbackNotice: true }, 'Answer');
      seen.push([...turn.texts, turn.card.note.replace(/<[^>]*>/g, '')]);
    }
    expect(seen).toEqual([
      ['Answer', '已改用备用模型 b/two · Agent: main'],
      ['Answer', '已恢复使用 a/one · Agent: main'],
      ['Answer', 'New words', 'Agent: main'],
    ]);
  });
});

scenario('an answer by the message tool leaves a card only where there was other work', async (bot) => {
  const cases = [
    [[], {}, {}, undefined],
    [['read'], {}, {}, "<font color='grey'>回复已作为单独的消息发出</font>"],
    [[], { target: 'user:ou_else' }, {}, ''],
    [[], {}, { isError: true }, ''],
  ];
  for (const [others, args, result, content] of cases) {
    const turn = ask(bot);
    await sleep(1000);
    for (const name of others) turn.tool(name)();
    turn.tool('message', { action: 'send', ...args })(result);
    await turn.finish();
    expect(turn.card.content).toBe(content);
    expect(await turn.warnsOfNoReply()).toBe(content === '');
  }
});

scenario('the typing reaction goes only where a card opens in its place', async (bot) => {
  const typed = async (text, params = {}) => {
    const { turn } = bot.people.say(text, params);
    await sleep(0);
    turn.typing();
    await sleep(6000);
    turn.typing();
    const seen = [bot.plugin.typedIn === turn.chatId, turn.messages.length];
    await turn.finish('Done');
    return seen;
  };
  expect(await typed('Hello')).toEqual([false, 1]);
  expect(await typed('Hello', { group: true })).toEqual([true, 0]);
  expect(await typed('/compact')).toEqual([true, 0]);
  bot.feishu.fault = ({ op }) => (op === 'card.create' ? { kind: 'refuse', code: 99991672 } : undefined);
  expect(await typed('Hello')).toEqual([true, 0]);
});

scenario('a run that an orderly restart cuts short is not called stopped', async (bot) => {
  const seen = [];
  for (const replies of [[], ['⚠️ Gateway is restarting.']]) {
    const turn = ask(bot);
    await sleep(1000);
    turn.endRun({ aborted: true, stopReason: 'restart' });
    await turn.finish(...replies);
    seen.push(...status(turn));
  }
  expect(seen).toEqual(['↪ 重启后继续处理，回复见下方 · 1s', '⚠️ 已中断 · 1s']);
});

scenario('a clock that is set back does not shorten a job', async (bot) => {
  const turn = ask(bot);
  await sleep(20_000);
  vi.setSystemTime(Date.now() - 60 * MINUTE);
  await sleep(10_000);
  await turn.finish('Done');
  expect(status(turn)).toEqual(['✅ 完成 · 30s']);
});
