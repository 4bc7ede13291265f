// What the chat sees through a turn, and what is left to the plugin.
import { describe, expect } from 'vitest';
import { occurrences, scenario } from '../testing/fake-clock';
import { sleep } from '../feishu/refusals';

const status = ({ card }) => card.progress?.replace(/<\/?font[^>]*>/g, '');
const spawn = (turn, details, args = {}) => turn.tool('sessions_spawn', args)({ result: { details } });

describe('the card', () => {
  scenario('its status line follows the turn', async (bot) => {
    const turn = bot.dispatch().start();
    const seen = [];
    for (const step of [
      () => {},
      () => turn.on('onItemEvent', { kind: 'model-wait', progressText: 'Waiting for the model' }),
      () => turn.on('onItemEvent', { kind: 'preamble', itemId: 'p1', progressText: '我先看一下这个文件…' }),
      () => turn.tool('exec', { command: 'git status' }),
      () => turn.on('onCompactionStart'),
      () => (turn.on('onCompactionEnd'), turn.partial('Clean')),
      () => turn.finish('Clean'),
    ]) {
      await step();
      await sleep(2000);
      seen.push(status(turn));
    }
    expect(seen).toEqual([
      '⏳ 思考中...',
      '⏳ 等待模型响应…',
      '💬 我先看一下这个文件…',
      '⏳ 1 个工具 · 6s · 终端 git status',
      '📦 1 个工具 · 正在压缩上下文…',
      '✅ 1 个工具 · 生成回复中…',
      '✅ 完成 · 已执行 1 个工具 · 12s',
    ]);
    expect(Object.keys(turn.card)).toEqual([
      'content',
      'progress',
      'divider',
      'detailspanel',
      'detailspanel_body',
      'note',
    ]);
    // Sending `expanded` again would fold a panel that the reader has opened.
    expect(occurrences(JSON.stringify(bot.feishu.calls), '\\"expanded\\"')).toBe(1);
  });

  scenario(
    'in a group it waits for something to show, and names tools without their targets',
    async (bot) => {
      const turn = bot.dispatch({ group: true }).start();
      turn.partial('NO');
      await sleep(5000);
      expect(bot.feishu.calls).toEqual([]);
      turn.tool('exec', { command: 'cat payroll' })({ isError: true, result: 'payroll: denied' });
      await sleep(2000);
      await turn.finish('Sorry');
      expect(turn.card.detailspanel_body).toContain('**命令** · 终端 ×1（1 个失败）');
      expect(JSON.stringify(bot.feishu.calls)).not.toContain('payroll');
    },
  );

  scenario('reasoning gives way to the answer, and stays if there is none', async (bot) => {
    const [answered, mute] = [bot.dispatch().start(), bot.dispatch().start()];
    answered.on('onReasoningStream', { text: 'Let me think' });
    await mute.deliver({ text: 'Let me think', isReasoning: true }, 'block');
    await sleep(2000);
    expect(answered.texts).toEqual(['> 💭 **思考中**\n> Let me think']);
    answered.partial('Yes');
    await sleep(2000);
    expect(answered.texts).toEqual(['Yes']);
    await mute.finish({ text: 'An aside', isCommentary: true });
    expect(mute.texts).toEqual(['> 💭 **思考中**\n> Let me think']);
  });

  scenario('calls that a later build hides are not shown on any lane', async (bot) => {
    const turn = bot.dispatch().start();
    for (const [n, flag] of ['hideFromChannelProgress', 'suppressChannelProgress'].entries()) {
      turn.on('onItemEvent', { kind: 'tool', toolCallId: `call-${n + 1}`, name: 'poll', [flag]: true });
      turn.tool('poll')({ isError: true });
    }
    await turn.finish('Done');
    expect(Object.keys(turn.card)).toEqual(['content', 'progress', 'note']);
  });

  scenario('an outcome that overtakes its call is kept', async (bot) => {
    const turn = bot.dispatch().start();
    const content = ['', 'bad "flag" token=abc'].map((text) => ({ type: 'text', text }));
    const call = { toolCallId: 'c1', name: 'exec' };
    bot.emit(turn.runId, 'tool', { ...call, phase: 'result', result: { content, details: { exitCode: 2 } } });
    turn.on('onToolStart', { ...call, phase: 'start', args: { command: 'make' } });
    await turn.finish('Done');
    expect(turn.card.detailspanel_body).toContain('- ✗ make — exit 2: bad "flag" token=&#42;&#42;&#42;');
  });

  scenario('blocks make one answer, with or without a final', async (bot) => {
    for (const finals of [[], ['One.\n\nTwo.']]) {
      const turn = bot.dispatch().start();
      await turn.type('One.\n\nTwo.');
      for (const text of ['One.', 'Two.']) await turn.deliver({ text }, 'block');
      await turn.finish(...finals);
      expect(turn.messages).toMatchObject([
        { card: { streaming: false, elements: { content: 'One.\n\nTwo.' } } },
      ]);
    }
  });

  scenario('blocks that were cut inside a table or a sentence are joined as written', async (bot) => {
    const blocks = ['| a | b |\n|---|---|\n| 1 | 2 |', '| 3 | 4 |\n\nThat is', 'all.'];
    const text = `${blocks[0]}\n${blocks[1]} ${blocks[2]}`;
    const turn = bot.dispatch().start();
    await turn.type(text);
    for (const text of blocks) await turn.deliver({ text }, 'block');
    await turn.finish();
    expect(turn.texts).toEqual([text]);
  });

  scenario('commentary that comes as a block is the answer only if there is no other', async (bot) => {
    for (const [isLate, finals] of [
      [false, ['Done.']],
      [true, ['Done.']],
      [false, []],
      [true, []],
    ]) {
      const turn = bot.dispatch().start();
      await turn.type('Saving it.');
      if (isLate) turn.tool('write')();
      await turn.deliver({ text: 'Saving it.' }, 'block');
      if (!isLate) turn.tool('write')();
      await turn.finish(...finals);
      expect(turn.texts).toEqual([finals[0] ?? 'Saving it.']);
      expect(occurrences(turn.messages[0].text, 'Saving it.')).toBe(1);
    }
  });

  scenario(
    'media in a block follows the last page',
    async (bot) => {
      const pages = ['a', 'b'].map((letter) => letter.repeat(90));
      const turn = bot.dispatch().start();
      await turn.deliver({ text: `${pages.join('\n\n')}\nMEDIA:a.png`, mediaUrl: 'a.png' }, 'block');
      await turn.finish();
      expect(turn.texts).toEqual([...pages, 'a.png']);
    },
    { cfg: { channels: { feishu: { textChunkLimit: 100 } } } },
  );

  scenario('text that has become wrong does not wait for the next paced write', async (bot) => {
    const turn = bot.dispatch().start();
    await sleep(1000);
    for (const [step, content] of [
      [() => turn.on('onReasoningStream', { text: 'Hmm' }), '> 💭 **思考中**\n> Hmm'],
      [() => turn.partial('Looking'), 'Looking'],
      [() => turn.tool('read'), '> 💭 **思考中**\n> Hmm'],
    ]) {
      step();
      await sleep(330);
      expect(turn.card.content).toBe(content);
    }
  });

  scenario(
    'past 20 pages the whole answer follows as a file, or else as messages',
    async (bot) => {
      const paragraphs = Array.from({ length: 23 }, (_, n) => `${n} ${'x'.repeat(80)}`);
      const turn = bot.dispatch().start();
      await turn.finish({ text: paragraphs.join('\n\n'), mediaUrl: 'chart.png' });
      expect(turn.texts).toEqual([...paragraphs.slice(0, 20), '', 'chart.png']);
      expect(turn.messages[19].text).toContain('📄 20/20 · 内容过长');
      expect([...bot.feishu.files.values()]).toMatchObject([{ file: paragraphs.join('\n\n') }]);

      bot.feishu.fault = ({ op }) => (op === 'file.upload' ? { kind: 'refuse', code: 234001 } : undefined);
      const second = bot.dispatch().start();
      await second.finish(paragraphs.join('\n\n'));
      expect(second.texts).toEqual(paragraphs);
    },
    { cfg: { channels: { feishu: { textChunkLimit: 100 } } } },
  );
});

describe('the end of a turn', () => {
  scenario('silence recalls a waiting card, and closes one with tools as done', async (bot) => {
    const [bare, busy] = [bot.dispatch().start(), bot.dispatch().start()];
    busy.tool('read')();
    for (const turn of [bare, busy]) {
      await turn.type('NO_REPLY', 1, 1100);
      turn.skipSilently();
      await turn.idle();
    }
    expect(bare.messages).toEqual([]);
    expect(status(busy)).toMatch(/^✅ 完成 · 已执行 1 个工具/);
    expect(JSON.stringify(bot.feishu.calls)).not.toContain('NO');
  });

  scenario('a stop keeps what was written, whether idle comes before or after it', async (bot) => {
    for (const isIdleFirst of [true, false]) {
      const turn = bot.dispatch().start();
      await turn.type('Half an ans');
      if (isIdleFirst) await turn.idle();
      turn.endRun({ aborted: true });
      await (isIdleFirst ? sleep(1000) : turn.idle());
      expect([...turn.texts, status(turn)]).toEqual(['Half an ans', '⏹ 已停止 · 0s']);
    }
  });

  scenario('a failed run says so, and its error takes one page at most', async (bot) => {
    const turn = bot.dispatch().start();
    await turn.finish({ text: 'Error '.repeat(50_000), isError: true });
    expect(turn.messages).toHaveLength(1);
    expect(status(turn)).toMatch(/^⚠️ 未完成/);
  });

  scenario('an early idle holds the card, for as long as there is activity', async (bot) => {
    const turn = bot.dispatch().start();
    turn.tool('read', { path: 'a' });
    await turn.idle();
    for (const path of ['b', 'c']) {
      await sleep(23_000);
      turn.tool('read', { path });
    }
    await turn.deliver({ text: 'Answer' });
    expect([...turn.texts, status(turn)]).toEqual(['Answer', '✅ 完成 · 已执行 3 个工具 · 46s']);
  });

  scenario('past the hold it closes as still working, and the next card has the counts', async (bot) => {
    const turn = bot.dispatch().start();
    turn.tool('read', { path: 'a' });
    await turn.idle();
    await sleep(25_000);
    await turn.idle();
    await sleep(60_000);
    expect(turn.messages).toMatchObject([{ card: { streaming: false, summary: '⏳ 1 个工具 · 处理中…' } }]);
    turn.tool('read', { path: 'b' });
    await turn.finish('Answer');
    expect(turn.texts.slice(0, 2)).toEqual(['', 'Answer']);
    expect(turn.messages[1].text).toContain('已执行 2 个工具');
  });

  scenario('a dispatch that never ends is let go', async (bot) => {
    const turn = bot.dispatch().start();
    turn.tool('exec');
    await sleep(2 * 3_600_000 + 60_000);
    expect(status(turn)).toBe('⏳ 1 个工具 · 处理中…');
    expect(bot.plugin.listeners.size).toBe(0);
  });
});

describe('background tasks', () => {
  scenario('one is named by its label, else its identity, else its id', async (bot) => {
    bot.plugin.seam.resolveAgentOutboundIdentity = (_, id) =>
      id === 'scout' ? { name: '侦察员' } : undefined;
    const turn = bot.dispatch().start();
    for (const [id, label] of [['scout', 'Prices'], ['scout'], ['clerk']]) {
      await sleep(1000);
      spawn(turn, { runId: `${id}-${label}`, childSessionKey: `agent:${id}:subagent:1` }, { label });
    }
    spawn(turn, { status: 'error', runId: 'never-ran' });
    await turn.finish('Started');
    await sleep(2 * 3_600_000 + 60_000);
    const tasks = turn.messages.slice(1).map(({ card }) => [card.title, card.summary]);
    expect(tasks).toEqual(
      ['Prices', '侦察员', 'clerk'].map((name) => [`🧾 后台任务 · ${name}`, '⏳ 处理中…']),
    );
    expect(bot.plugin.listeners.size).toBe(0);
  });

  scenario('one that the Claude CLI back end starts over MCP has a card too', async (bot) => {
    const turn = bot.dispatch().start();
    const result = [{ type: 'text', text: '{"status":"accepted","runId":"child"}' }];
    turn.tool('mcp__openclaw__sessions_spawn', { label: 'Prices' })({ result });
    await turn.finish('Started');
    await sleep(2000);
    expect(turn.messages[1].card.title).toBe('🧾 后台任务 · Prices');
  });

  scenario('one that fails is given time to start again on another model', async (bot) => {
    const turn = bot.dispatch().start();
    spawn(turn, { runId: 'child' });
    await turn.finish('Started');
    for (const phase of ['error', 'start', 'error']) {
      await sleep(5000);
      bot.emit('child', 'lifecycle', { phase });
    }
    expect(turn.messages[1].card.streaming).toBe(true);
    await sleep(9000);
    expect(turn.messages[1].card.summary).toMatch(/^⚠️ 未完成/);
  });
});

describe('what is left to the plugin', () => {
  scenario('the reply to a slash command', async (bot) => {
    const turn = bot.dispatch();
    turn.on('onCompactionStart');
    await turn.finish('Compacted.');
    expect(bot.plugin.delivered).toEqual([{ text: 'Compacted.', kind: 'final' }]);
    expect(bot.feishu.cards).toEqual([]);
  });

  scenario('approvals, tool errors, tool media and text that is no summary', async (bot) => {
    const payloads = [
      { text: '🛠️ Exec', channelData: { execApproval: {} } },
      { text: '🛠️ Exec', isError: true },
      { text: '📖 Read: a.png', mediaUrl: 'a.png' },
      { text: 'something new in a later build' },
    ];
    const turn = bot.dispatch().start();
    for (const payload of payloads) await turn.deliver(payload, 'tool');
    await turn.finish('Done');
    expect(bot.plugin.delivered).toEqual(payloads.map((payload) => ({ ...payload, kind: 'tool' })));
  });

  scenario('voice and buttons, which take the place of the draft', async (bot) => {
    for (const extra of [
      { mediaUrl: 'a.mp3', audioAsVoice: true },
      { mediaUrl: 'a.opus' },
      { presentation: {} },
    ]) {
      const turn = bot.dispatch().start();
      await turn.type('Hello', 1, 500);
      await turn.finish({ text: 'Hello', ...extra });
      expect(turn.messages).toMatchObject([{ type: 'post', text: 'Hello' }]);
      expect(bot.plugin.delivered.at(-1)).toEqual({ text: 'Hello', ...extra, kind: 'final' });
    }
  });

  const noHooks = { getGlobalHookRunner: () => null };
  scenario(
    'a chat that its harness mutes, where only the bus speaks',
    async (bot) => {
      const turn = bot.dispatch({ sessionKey: 'agent:main:main' }).start();
      const call = { name: 'sessions_spawn', toolCallId: 'c1' };
      bot.emit(turn.runId, 'tool', { ...call, phase: 'start' });
      bot.emit(turn.runId, 'tool', { ...call, phase: 'result', result: { details: { runId: 'child' } } });
      bot.emit(turn.runId, 'tool', { phase: 'end', tool: 'read', output: 'text' });
      await sleep(5000);
      await turn.finish();
      expect(bot.feishu.calls).toEqual([]);
    },
    { sdk: { ...noHooks, getSessionEntry: () => ({ agentHarnessId: 'codex' }) } },
  );
});
