// Faults that people have reported with streaming cards. Quoting a card needs the plugin's parser: see e2e/gateway.
import { describe, expect } from 'vitest';
import { occurrences, refusals, scenario } from '../testing/fake-clock';
import { sleep } from '../feishu/refusals';

const MINUTE = 60_000;
const NOTICE = '回复已完成，见上方卡片';
const table = (n) => `| a${n} | b${n} |\n|---|---|\n| c${n}! | d${n}! |`;

describe('lost answers', () => {
  for (const reopen of [true, false]) {
    scenario(
      `an answer after a 28-minute tool arrives, with reopening ${reopen ? 'allowed' : 'refused'}`,
      async (bot) => {
        const turn = bot.dispatch().start();
        await turn.type('Checking');
        const end = turn.tool('exec', { command: 'make' });
        await sleep(28 * MINUTE);
        end();
        await turn.type('Result: 42', 1, 500);
        expect(turn.card.content).toMatch(/^Result/);
        await turn.finish('Result: 42');
        expect(turn.texts).toEqual(['Result: 42', NOTICE]);
        expect(turn.messages[0].card).toMatchObject({ streaming: false, summary: 'Result: 42' });
        expect(refusals(bot)).toEqual(reopen ? [300309] : [300309, 300122]);
      },
      { switches: { reopen } },
    );
  }

  scenario('streaming across two deadlines costs one rejected write for each', async (bot) => {
    const turn = bot.dispatch().start();
    const text = 'word '.repeat(1500).trim();
    await turn.type(text, 1, 200);
    await turn.finish(text);
    expect(refusals(bot)).toEqual([200850, 200850]);
    expect(turn.texts).toEqual([text, NOTICE]);
  });

  scenario('each write is a whole snapshot', async (bot) => {
    const turn = bot.dispatch().start();
    await turn.type('你好啊', 1, 2000);
    await turn.finish('你好啊');
    const states = new Set(turn.messages[0].history.map(({ elements }) => elements.content));
    expect([...states].filter(Boolean)).toEqual(['你', '你好', '你好啊']);
  });

  scenario('an error after the answer joins it, once', async (bot) => {
    const turn = bot.dispatch().start();
    const error = { text: 'Read failed', isError: true };
    await turn.finish('Report ready', error, error);
    expect(turn.texts).toEqual(['Report ready\n\nRead failed']);
    expect(turn.card.progress).toContain('✅ 完成');
  });

  scenario('a caveat written before a tool call stays in the panel', async (bot) => {
    const turn = bot.dispatch().start();
    await turn.type('The search timed out');
    turn.tool('read', { path: 'a.md' })();
    await turn.type('Here is what the saved copy says');
    await turn.finish('Here is what the saved copy says');
    expect(turn.card.detailspanel_body).toContain('The search timed out');
    expect(turn.texts).toEqual(['Here is what the saved copy says']);
  });

  for (const count of [3, 4, 5, 6, 12]) {
    scenario(
      `${count} tables all arrive, as tables`,
      async (bot) => {
        const tables = Array.from({ length: count - 1 }, (_, n) => table(n));
        const text = [...tables, 'x | y\n--|--\n1 | 2', `\`\`\`\n${table(99)}\n\`\`\``].join('\n\n');
        const turn = bot.dispatch().start();
        await turn.type(text);
        await turn.finish(text);
        expect(turn.texts).toHaveLength(Math.ceil(count / 3));
        expect(turn.texts.join('\n\n')).toBe(text);
        expect(refusals(bot)).toEqual([]);
      },
      { switches: { tableLimit: 3 } },
    );
  }

  scenario('25,000 Chinese characters come as numbered pages', async (bot) => {
    const line = '库存已经核对，账实相符无误。这是一行测试用的中文。\n';
    const text = `${line.repeat(200)}\n\`\`\`text\n${line.repeat(600)}\`\`\`\n\n${line.repeat(200)}结束标记`;
    const turn = bot.dispatch().start();
    turn.tool('read', { path: 'stock.csv' })();
    await turn.type(text, 500);
    await turn.finish(text);
    const total = turn.messages.length;
    expect(total).toBeGreaterThan(2);
    for (const [index, { card }] of turn.messages.entries()) {
      expect(card.elements.progress).toContain(`📄 ${index + 1}/${total}`);
      expect(occurrences(card.elements.content, '```') % 2).toBe(0);
      expect('note' in card.elements).toBe(index === 0);
    }
    expect(occurrences(turn.texts.join('\n'), line.trim())).toBe(1000);
    expect(occurrences(turn.texts.join(''), '结束标记')).toBe(1);
    expect(refusals(bot)).toEqual([]);
  });

  scenario('angle brackets cut nothing and mention nobody', async (bot) => {
    const turn = bot.dispatch().start();
    turn.tool('exec', { command: 'echo </font><at id=all></at>' })();
    await sleep(2000);
    await turn.finish('Use <thinking> or `<thinking>` here.');
    expect(turn.texts).toEqual(['Use &#60;thinking> or `<thinking>` here.']);
    expect(turn.messages[0].history.map(({ text }) => text).join()).not.toContain('<at');
    expect(turn.card.detailspanel_body).toContain('&#60;at id=all&#62;');
  });

  scenario('a revoked token is refreshed once', async (bot) => {
    const turn = bot.dispatch().start();
    await turn.type('ab', 1, 1500);
    bot.feishu.revokeTokens();
    await turn.finish('abc');
    expect(refusals(bot)).toEqual([99991663]);
    expect(turn.texts).toEqual(['abc']);
  });

  scenario('a token that is refused again does not loop', async (bot) => {
    const turn = bot.dispatch().start();
    await sleep(1000);
    bot.feishu.fault = () => ({ kind: 'refuse', code: 99991663 });
    await turn.type('x'.repeat(100), 1, 500);
    expect(refusals(bot)).toHaveLength(2);
    bot.feishu.fault = () => undefined;
    await turn.finish('Back');
    expect(turn.texts).toEqual(['Back']);
  });

  scenario('a reply to a button click becomes a new message', async (bot) => {
    const turn = bot.dispatch({ group: true, replyToMessageId: 'card-action-c-1' }).start();
    await turn.finish('Approved');
    expect(turn.texts).toEqual(['Approved']);
    expect(turn.messages[0].replyTo).toBeUndefined();
  });
});

describe('duplicates and garbled text', () => {
  scenario('the same final twice is one card', async (bot) => {
    const turn = bot.dispatch().start();
    await turn.type('Answer A');
    await turn.finish('Answer A');
    const calls = bot.feishu.calls.length;
    await sleep(5000);
    await turn.deliver({ text: 'Answer A' });
    expect(turn.texts).toEqual(['Answer A']);
    expect(bot.feishu.calls).toHaveLength(calls);
  });

  scenario('two different finals appear once each, in order', async (bot) => {
    const turn = bot.dispatch().start();
    await sleep(1000);
    void turn.deliver({ text: 'Answer A' });
    await sleep(10);
    turn.partial('Answer B');
    await turn.finish('Answer B');
    expect(turn.texts).toEqual(['Answer A\n\nAnswer B']);
  });

  scenario('a send that returns no message id still has its card finished', async (bot) => {
    bot.feishu.fault = ({ op }) =>
      op === 'message.send' ? { kind: 'refuse', code: 0, landed: true } : undefined;
    const turn = bot.dispatch().start();
    await sleep(1000);
    await turn.finish('Answer');
    expect(turn.texts).toEqual(['Answer']);
    expect(turn.messages[0].card.streaming).toBe(false);
  });

  scenario('earlier text is not repeated after each tool', async (bot) => {
    const turn = bot.dispatch().start();
    turn.partial('Looking');
    for (const path of ['a', 'b', 'c']) {
      await sleep(1500);
      turn.tool('read', { path });
    }
    turn.partial('Looking done');
    await turn.finish('Looking done');
    expect(occurrences(turn.messages[0].text, 'Looking')).toBe(1);
    const states = new Set(turn.messages[0].history.map(({ elements }) => elements.content));
    expect(states).toEqual(new Set(['', 'Looking', 'Looking done']));
  });
});

describe('stuck or misleading cards', () => {
  for (const op of ['card.create', 'message.send']) {
    scenario(`a turn that ends with no output during ${op} leaves nothing`, async (bot) => {
      bot.feishu.fault = (call) => (call.op === op ? { kind: 'slow', ms: 5000 } : undefined);
      const turn = bot.dispatch().start();
      await sleep(1000);
      await turn.finish();
      await sleep(5000);
      expect(turn.messages).toEqual([]);
      expect(await turn.warnsOfNoReply()).toBe(true);
    });

    scenario(`a turn that is answered during ${op} is closed on its answer`, async (bot) => {
      bot.feishu.fault = (call) => (call.op === op ? { kind: 'slow', ms: 5000 } : undefined);
      const turn = bot.dispatch().start();
      await turn.finish('Late');
      await sleep(5000);
      expect(turn.messages).toMatchObject([{ card: { streaming: false, summary: 'Late' } }]);
      expect(await turn.warnsOfNoReply()).toBe(false);
    });
  }

  for (const isPanelBroken of [false, true]) {
    scenario(
      `300 long calls leave room for the answer${isPanelBroken ? ', panel refused' : ''}`,
      async (bot) => {
        bot.feishu.fault = ({ body, ids }) =>
          isPanelBroken && JSON.stringify([body, ids]).includes('detailspanel')
            ? { kind: 'refuse', code: 300305 }
            : undefined;
        const turn = bot.dispatch().start();
        for (let n = 0; n < 300; n++) {
          await sleep(100);
          turn.tool('exec', { command: `${n} ${'"长<'.repeat(2000)}` })({
            isError: true,
            result: '错*'.repeat(999),
          });
        }
        const answer = '答'.repeat(6000);
        await turn.finish(answer);
        expect(turn.texts).toEqual([answer]);
        expect(turn.messages[0].card.streaming).toBe(false);
        expect(turn.card.progress).toContain('已执行 300 个工具');
        expect(refusals(bot).length).toBe(isPanelBroken ? 3 : 0);
      },
    );
  }

  scenario('a failure that was recovered from marks only its row', async (bot) => {
    const turn = bot.dispatch().start();
    turn.tool('edit', { path: 'a.ts' })({ isError: true, result: 'No match' });
    turn.tool('write', { path: 'a.ts' })();
    await turn.finish('Fixed');
    expect(turn.card.progress).toContain('✅ 完成 · 已执行 2 个工具');
    expect(turn.card.detailspanel_body).toContain('- ✗ 📝 a.ts — No match\n- ✍️ a.ts');
  });

  scenario(
    'each call counts once, from events or from summaries, and no calls means no panel',
    async (bot) => {
      const [structured, summarised, neither] = [1, 2, 3].map(() => bot.dispatch().start());
      for (const [path, summary] of [
        ['a.md', '📖 Read: from a.md'],
        ['b.md', 'Web Fetch: https://example.com'],
        ['c.md', '🛠️ Exec'],
      ]) {
        structured.tool('read', { path })();
        for (const turn of [structured, summarised]) await turn.deliver({ text: summary }, 'tool');
      }
      for (const turn of [structured, summarised, neither]) await turn.finish('Done');
      for (const turn of [structured, summarised]) {
        expect(turn.texts).toEqual(['Done']);
        expect(turn.card.progress).toContain('已执行 3 个工具');
      }
      expect(Object.keys(neither.card)).toEqual(['content', 'progress', 'note']);
    },
  );

  scenario(
    'a mention gained while streaming stays a mention, and an unknown one becomes text',
    async (bot) => {
      const [known, unknown] = [bot.dispatch().start(), bot.dispatch().start()];
      await sleep(1000);
      await known.finish('Ask <at user_id="ou_user">Li</at>.');
      await unknown.finish('Ask <at user_id="ou_nobody">Wu</at>. ![chart](img_missing)');
      expect(known.texts).toEqual(['Ask <at id=ou_user></at>.', `<at user_id="ou_user"></at> ${NOTICE}`]);
      expect(unknown.card.content).toBe('Ask @Wu. chart (img_missing)');
    },
  );

  scenario('a background task reaches its end with no further message', async (bot) => {
    const turn = bot.dispatch().start();
    const end = turn.tool('sessions_spawn', { label: 'Research' });
    bot.emit('child', 'tool', { phase: 'start', name: 'read', toolCallId: 'c1', args: { path: 'early.md' } });
    end({ result: { details: { runId: 'child', childSessionKey: 'agent:scout:subagent:1' } } });
    turn.tool('sessions_yield')();
    await turn.finish();
    await sleep(15 * MINUTE);
    bot.emit('child', 'tool', {
      phase: 'end',
      tool: 'read',
      toolCallId: 'c1',
      isError: true,
      output: 'No "x"',
    });
    bot.emit('child', 'lifecycle', { phase: 'end' });
    await sleep(1000);
    const task = turn.messages.find(({ card }) => card.title)?.card;
    expect(task).toMatchObject({ title: '🧾 后台任务 · Research', streaming: false });
    expect(task.elements.progress).toContain('✅ 完成 · 已执行 1 个工具（1 个失败） · 15m');
    expect(task.elements.detailspanel_body).toMatch(/✗ early\.md · 15m0\ds — No "x"/);
    expect(turn.messages).toHaveLength(2);
  });
});

describe('speed, quota and permissions', () => {
  scenario(
    '2,000 partials against a slow server: one write in flight, and no backlog',
    async (bot) => {
      const turn = bot.dispatch().start();
      const text = 'ab'.repeat(2000);
      await turn.type(text, 2, 5);
      const lastTokenAt = Date.now();
      await turn.finish(text);
      const times = bot.feishu.calls.map(({ at }) => at);
      expect(Math.min(...times.slice(1).map((at, n) => at - times[n]))).toBeGreaterThanOrEqual(400);
      expect(times.length).toBeLessThanOrEqual(13);
      const closed = turn.messages[0].history.find(({ streaming }) => !streaming);
      expect(closed.at - lastTokenAt).toBeLessThanOrEqual(400 + 10);
      expect(turn.texts).toEqual([text]);
    },
    { latencyMs: 400 },
  );

  scenario('a 60-second answer takes at most 35 calls', async (bot) => {
    const turn = bot.dispatch().start();
    await turn.type('x'.repeat(3000), 2, 40);
    await turn.finish('x'.repeat(3000));
    expect(bot.feishu.calls.length).toBeLessThanOrEqual(35);
    expect(bot.log).toEqual([
      expect.stringContaining(`turn api calls: total=${bot.feishu.calls.length} card=`),
    ]);
  });

  scenario('a silent 10-minute tool takes at most 15 calls, and shows the time pass', async (bot) => {
    const turn = bot.dispatch().start();
    turn.tool('exec', { command: 'make' });
    await sleep(10 * MINUTE);
    expect(turn.card.progress).toMatch(/1 个工具 · [789]m\d\ds · 终端 make/);
    await turn.finish('Built');
    expect(bot.feishu.calls.length).toBeLessThanOrEqual(15);
  });

  scenario('a used-up quota is logged once, and the card is not tried again', async (bot) => {
    const turns = [bot.dispatch().start(), bot.dispatch().start()];
    await sleep(1000);
    bot.feishu.switches.quota = 0;
    for (const turn of turns) await turn.type('x'.repeat(50), 1, 500);
    expect(refusals(bot)).toEqual([99991403, 99991403]);
    await turns[0].finish('Answer');
    expect(bot.feishu.calls.slice(6).map(({ op }) => op)).toEqual(['message.send']);
    expect(turns[0].errors).toHaveLength(1);
    expect(bot.log.filter((line) => line.includes('99991403'))).toHaveLength(1);
  });

  scenario(
    'no card is made where the plugin would not stream',
    async (bot) => {
      const turn = bot.dispatch().start();
      turn.tool('exec', { command: 'ls' })();
      await turn.finish('Answer');
      expect(bot.feishu.calls.map(({ op }) => op)).toEqual(['message.send']);
      expect(turn.options.suppressToolProgressMessages).toBeUndefined();
    },
    { cfg: { channels: { feishu: { renderMode: 'raw' } } } },
  );
});
