// Which of the agent's words are the answer. The orders of events are those of real gateways.
import { describe, expect } from 'vitest';
import { sleep } from '../feishu/refusals';
import { occurrences, scenario } from '../testing/fake-clock';

const LIST = Array.from({ length: 40 }, (_, n) => `- Store ${n} is counted`).join('\n');
const report = (turn, itemId, text) =>
  turn.on('onItemEvent', { kind: 'preamble', itemId, progressText: text.replace(/\s+/g, ' ') });
const preamble = (turn, text) => report(turn, 'p', text);
const notesShown = (turn) => turn.card.detailspanel_body.match(/(?<=💬 ).*/g);
const lifecycle = (bot, turn, data) => bot.emit(turn.runId, 'lifecycle', data);
const silently = (turn) => (turn.endRun(), turn.skipSilently(), turn.idle());

describe('text before a call', () => {
  for (const [kind, text] of Object.entries({
    list: LIST,
    'short list': 'Two left:\n1. Paper\n2. Ink',
    table: '| a | b |\n|---|---|\n| 1 | 2 |',
    code: 'Run this:\n```sh\nls\n```',
    'long Chinese text': '库存已经核对，账实相符。'.repeat(12),
  })) {
    scenario(`a ${kind} stays in the content, once, and later text joins it`, async (bot) => {
      for (const final of [undefined, 'Saved.', text]) {
        const turn = bot.dispatch().start();
        await turn.type(text, 200);
        preamble(turn, text);
        turn.tool('write')();
        await sleep(3000);
        expect(turn.texts).toEqual([text]);
        await (final ? turn.finish(final) : silently(turn));
        expect(turn.texts).toEqual([final === 'Saved.' ? `${text}\n\nSaved.` : text]);
        expect(turn.card.detailspanel_body).not.toContain('💬');
      }
    });
  }

  scenario('a short one is the answer if the agent says no more, and is masked', async (bot) => {
    const turn = bot.dispatch().start();
    await turn.type('It is **42**, token=abcdef123456');
    turn.tool('write')();
    await silently(turn);
    expect(turn.texts[0]).toMatch(/^It is \*\*42\*\*, token=\W+$/);
    expect(occurrences(turn.messages[0].text, '42')).toBe(1);
  });

  scenario('one that the card refuses comes as a normal message', async (bot) => {
    bot.feishu.fault = ({ op }) => (op === 'card.create' ? { kind: 'refuse', code: 200220 } : undefined);
    const turn = bot.dispatch().start();
    await turn.type(LIST, 200);
    turn.tool('write')();
    await silently(turn);
    expect(turn.messages).toMatchObject([{ type: 'post', text: LIST }]);
  });
});

describe('the line breaks of text before a call', () => {
  const FENCED = '我来执行：\n```sh\ndf -h /data\n```';

  scenario('are kept where OpenClaw holds the closing fence back from the drafts', async (bot) => {
    for (const isReported of [true, false]) {
      const turn = bot.dispatch().start();
      await turn.type(FENCED.slice(0, -4), 3);
      if (isReported) preamble(turn, FENCED);
      turn.tool('exec')();
      await turn.finish('还剩 4G。');
      expect(turn.texts).toEqual([`${FENCED}\n\n还剩 4G。`]);
    }
  });

  scenario('are kept where the call overtakes the last draft', async (bot) => {
    const turn = bot.dispatch().start();
    await turn.type(LIST.slice(0, -30), 200);
    turn.tool('write')();
    turn.partial(LIST);
    await turn.finish('Saved.');
    expect(turn.texts).toEqual([`${LIST}\n\nSaved.`]);
  });

  scenario('are not needed by prose, which is kept whole however long its report grows', async (bot) => {
    const prose = '库存已经核对，账实相符。'.repeat(400);
    const turn = bot.dispatch().start();
    for (let end = 100; end <= prose.length; end += 100) preamble(turn, prose.slice(0, end));
    turn.tool('write')();
    await turn.finish('Saved.');
    expect(turn.texts).toEqual([`${prose}\n\nSaved.`]);
  });

  scenario('count as lost where the drafts lag lines behind the report', async (bot) => {
    const turn = bot.dispatch().start();
    await turn.type('| a');
    preamble(turn, '| a | b |\n|---|---|\n| 1 | 2 |');
    turn.tool('write')();
    await turn.finish('Saved.');
    expect(turn.texts).toEqual(['Saved.']);
  });

  scenario('once lost, keep all but prose out of the answer', async (bot) => {
    const prose = '库存已经核对，账实相符。'.repeat(12);
    for (const text of ['| a | b |\n|---|---|\n| 1 | 2 |', FENCED, `## 库存\n\n${prose}`, prose]) {
      const turn = bot.dispatch().start();
      turn.on('onAssistantMessageStart');
      preamble(turn, text);
      turn.tool('write')();
      await turn.finish('Saved.');
      expect(turn.texts).toEqual([text === prose ? `${prose}\n\nSaved.` : 'Saved.']);
      expect(turn.card.detailspanel_body.includes('💬')).toBe(text !== prose);
    }
  });
});

describe.for([
  ['with an empty line between messages', '\n\n'],
  ['with nothing between messages, as before 2026.9', ''],
])('drafts that run on across calls, %s', ([, gap]) => {
  async function play(bot, texts) {
    const turn = bot.dispatch().start();
    for (const [n, text] of texts.entries()) {
      const before = texts.slice(0, n).map((earlier) => earlier + gap);
      for (const part of [text.slice(0, 3), text]) {
        turn.partial(before.join('') + part);
        await sleep(2000);
      }
      if (n < texts.length - 1) turn.tool('Write')();
    }
    // From 2026.9 on, the reply has all of them too.
    await turn.finish(gap ? texts.join(gap) : texts.at(-1));
    return turn;
  }

  scenario('show an essay once while the sign-off streams', async (bot) => {
    const turn = await play(bot, [LIST, 'Saved.']);
    expect(turn.texts).toEqual([`${LIST}\n\nSaved.`]);
    const states = turn.messages[0].history.map(({ text }) => text);
    expect(Math.max(...states.map((text) => occurrences(text, 'Store 0 ')))).toBe(1);
    expect(states.join()).toContain('counted\n\nSav\n');
  });

  scenario('leave each aside in the panel', async (bot) => {
    const turn = await play(bot, ['Looking.', 'Counting.', 'Forty.']);
    expect([turn.texts, notesShown(turn)]).toEqual([['Forty.'], ['Looking.', 'Counting.']]);
  });
});

scenario('a call that overtakes such drafts still cuts them where it was made', async (bot) => {
  const turn = bot.dispatch().start();
  const call = { phase: 'start', name: 'Write', args: {} };
  turn.partial(LIST.slice(0, 10));
  bot.emit(turn.runId, 'assistant', { text: LIST });
  bot.emit(turn.runId, 'tool', { ...call, toolCallId: 'c1' });
  turn.on('onToolStart', call);
  for (const text of [LIST.slice(0, 20), LIST, `${LIST}Saved.`]) turn.partial(text);
  await turn.finish('Saved.');
  expect(turn.texts).toEqual([`${LIST}\n\nSaved.`]);
});

scenario('a retry that writes the same text again keeps it', async (bot) => {
  const turn = bot.dispatch().start();
  turn.partial(LIST);
  lifecycle(bot, turn, { phase: 'start' });
  turn.partial(LIST.slice(0, 20));
  await sleep(2000);
  turn.partial(LIST);
  turn.tool('Write')();
  await turn.finish('Saved.');
  expect(turn.texts).toEqual([`${LIST}\n\nSaved.`]);
});

scenario('a reply that only begins like an earlier one leaves that one in', async (bot) => {
  const turn = bot.dispatch().start();
  await turn.finish('1', '10 boxes');
  expect(turn.texts).toEqual(['1\n\n10 boxes']);
});

scenario('speech that OpenClaw adds to an answer follows its card', async (bot) => {
  const turn = bot.dispatch().start();
  turn.tool('read')();
  await turn.type('Forty boxes.');
  const speech = { mediaUrl: 'a.opus', audioAsVoice: true, ttsSupplement: { spokenText: 'Forty boxes.' } };
  await turn.finish({ text: 'Forty boxes.', ...speech });
  expect(turn.texts).toEqual(['Forty boxes.', 'a.opus']);
});

describe.for([
  ['with ids', (n) => `item-${n}`],
  ['without ids, as before 2026.9', () => undefined],
])('reports of commentary, %s', ([, idOf]) => {
  /** A gateway that the model has outrun adds the pieces to the whole, and then corrects itself. */
  const outrun = (text) => [text, text + text.slice(0, 4), text + text, text];

  scenario(
    'a doubled text is kept once, whichever report comes first and whenever the call starts',
    async (bot) => {
      for (const first of [0, 1, 2]) {
        for (const callAt of [3, 4]) {
          const turn = bot.dispatch().start();
          const reports = outrun('Next step.');
          for (const text of reports.slice(first, callAt)) report(turn, idOf(1), text);
          turn.tool('read')();
          for (const text of reports.slice(callAt)) report(turn, idOf(1), text);
          await turn.finish('Done');
          expect(notesShown(turn)).toEqual(['Next step.']);
        }
      }
    },
  );

  scenario('a doubled answer is kept once, with its line breaks', async (bot) => {
    const turn = bot.dispatch().start();
    await turn.type(LIST, 200);
    for (const text of outrun(LIST).slice(1)) report(turn, idOf(1), text);
    turn.tool('write')();
    await turn.finish('Saved.');
    expect(turn.texts).toEqual([`${LIST}\n\nSaved.`]);
  });

  scenario('a text that begins like the one before leaves that one whole', async (bot) => {
    const turn = bot.dispatch().start();
    const texts = ['I will read the notes.', 'I will count the lines.', '看看'];
    for (const [n, text] of texts.entries()) {
      for (let end = 1; end <= text.length; end++) report(turn, idOf(n), text.slice(0, end));
      turn.tool('read')();
    }
    await turn.finish('Done');
    expect(notesShown(turn)).toEqual(texts);
  });
});

scenario('a discarded attempt leaves nothing, however the retry begins', async (bot) => {
  for (const callsFirst of [true, false]) {
    const turn = bot.dispatch().start();
    await turn.type(LIST, 200);
    // The stream can break inside the call that has already made this text commentary.
    if (callsFirst) preamble(turn, LIST);
    lifecycle(bot, turn, { phase: 'finishing', error: 'LLM request timed out.' });
    lifecycle(bot, turn, { phase: 'start' });
    turn.on('onAssistantMessageStart');
    if (callsFirst) turn.tool('read')();
    await turn.type('Second try.');
    await turn.finish('Second try.');
    expect(turn.texts).toEqual(['Second try.']);
    expect(turn.messages[0].text).not.toContain('Store');
  }
});

scenario('blocks that lose indents, fences and repeats give the answer as it was written', async (bot) => {
  const text = 'Again.\n\n```py\nif a:\n    b()\n\n    cut()\n```\n\nAgain.';
  const turn = bot.dispatch().start();
  expect(turn.options.disableBlockStreaming).toBe(true);
  await turn.type(text);
  for (const block of ['Again.', '```py\nif a:\n    b()\n```', '```py\nc\n```', '```py\nut()\n```']) {
    await turn.deliver({ text: block }, 'block');
  }
  await turn.finish();
  expect(turn.texts).toEqual([text]);
});

scenario('no part of a control token is shown, and its silence raises no warning', async (bot) => {
  for (const token of [
    '**NO_REPLY**',
    '{"action": "NO_REPLY"}',
    '`NO_REPLY`',
    'HEARTBEAT_OK',
    'Seen. NO_REPLY',
  ]) {
    const turn = bot.dispatch().start();
    turn.tool('read')();
    await turn.type(token.slice(0, -1), 2, 1100);
    await turn.finish();
    expect(await turn.warnsOfNoReply()).toBe(false);
  }
  expect(JSON.stringify(bot.feishu.calls)).not.toMatch(/NO|HEA|"\{?\\*"action\\*": /);
});

scenario('a run that recovers by compaction is done, though its end names the first error', async (bot) => {
  for (const stopReason of ['stop', undefined]) {
    const turn = bot.dispatch().start();
    turn.tool('read')();
    lifecycle(bot, turn, { phase: 'error', stopReason, error: 'Context overflow' });
    await turn.deliver({ text: 'Answer' });
    await turn.idle();
    expect(turn.card.progress).toContain('✅ 完成');
  }
});

scenario('a hand-over says so, and raises no warning', async (bot) => {
  const turn = bot.dispatch().start();
  turn.tool('sessions_yield')();
  turn.endRun({ yielded: true, aborted: true });
  turn.on('onAgentRunTerminalOutcome', 'completed');
  await turn.idle();
  expect(turn.card.progress).toContain('↪ 已交给后台任务');
  expect(await turn.warnsOfNoReply()).toBe(false);
});

scenario('a turn that truly shows nothing still gets the plugin’s warning', async (bot) => {
  const turn = bot.dispatch().start();
  await turn.finish();
  expect(await turn.warnsOfNoReply()).toBe(true);
});
