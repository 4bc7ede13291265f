// The card in real use. One home folder is run unpatched, patched by the command, and run again.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { exec, read, spawn } from '../../patches/stand-in/script';
import { mustRun } from '../rig/cache';
import { appIdOf, hasNewConfig, mergeConfig, SESSION_PER_PERSON } from '../rig/config';
import { DEFAULT_VERSION, prepareRig, type Rig } from '../rig/rig';
import { answerOf, report, scenarios } from '../rig/scenarios';
import { CLI } from '../support/home';
import {
  everShown,
  isOurs,
  ledger,
  onlyCard,
  pause,
  PIXEL,
  taskCard,
  textsOf,
  untilShown,
  useSettings,
} from './card-support';

// The slow tests run this file again, on a build with the other shape of dispatcher.
const version = process.env.FPM_VERSION ?? DEFAULT_VERSION;

/** In one piece, so that the unpatched plugin's writes do not depend on timing. */
const BRIEF = [{ tools: [read('notes.txt')] }, { text: 'Two tasks.' }];

/** Where the patch must stay out of the way. Each has an account to itself, so that its calls can be told apart. */
const LEFT_ALONE = {
  raw: (rig) => rig.chat({ account: 'raw' }).turn(BRIEF),
  unstreamed: (rig) => rig.chat({ account: 'unstreamed' }).turn(BRIEF),
  muted: (rig) => rig.chat({ account: 'muted', user: `ou_muted${rig.gateway.pid}` }).turn(BRIEF),
  command: (rig) => rig.chat({ account: 'command' }).command('/verbose on'),
};

const OPTIONS = {
  version,
  files: { 'chart.png': PIXEL },
  accounts: {
    raw: { renderMode: 'raw' },
    unstreamed: { streaming: hasNewConfig(version) ? { mode: 'off' } : false },
    muted: {},
    command: {},
    carded: { renderMode: 'card', connectionMode: 'webhook' },
    blocks: hasNewConfig(version) ? { streaming: { block: { enabled: true } } } : { blockStreaming: true },
  },
  config: {
    agents: { defaults: { maxConcurrent: 16, reasoningDefault: 'stream' } },
    commands: { allowFrom: { '*': ['*'] } },
    session: {
      ...SESSION_PER_PERSON.session,
      sendPolicy: { rules: [{ action: 'deny', match: { keyPrefix: 'feishu:direct:ou_muted' } }] },
    },
  },
};

describe(version, () => {
  const isLatest = version === DEFAULT_VERSION;
  let rig: Rig;
  let unpatched;

  async function after(command, steps, options = {}) {
    const chat = rig.chat(options);
    await chat.command(command);
    return chat.turn(steps);
  }

  function configure(changes) {
    const file = join(rig.stateDir, 'openclaw.json');
    writeFileSync(file, JSON.stringify(mergeConfig(JSON.parse(readFileSync(file, 'utf8')), changes)));
  }

  async function compared() {
    const [twelve, ...ledgers] = await Promise.all([
      after('/verbose on', scenarios.tools12),
      ...Object.entries(LEFT_ALONE).map(async ([name, play]) => [name, ledger(await play(rig), name)]),
    ]);
    return { twelve, ledgers: Object.fromEntries(ledgers) };
  }

  beforeAll(async () => {
    rig = await prepareRig(OPTIONS);
    await rig.start();
    unpatched = await compared();
    await rig.stop();
    await rig.patch();
    useSettings(rig);
    await rig.start();
  });
  afterAll(() => rig?.close());

  describe('against the unpatched plugin', () => {
    let patched;
    beforeAll(async () => void (patched = await compared()));

    it('twelve tools with verbose on make one message', () => {
      expect(unpatched.twelve.messages).toHaveLength(isLatest ? 17 : 13);
      const card = onlyCard(patched.twelve);
      expect(card.content).toBe(answerOf(scenarios.tools12));
      expect(card.progress).toMatch(/✅ 完成 · 已执行 12 个工具 · \d/);
      expect(card.detailspanel_body).toMatch(
        /- echo item-11\n[^]*- notes\.txt ×6\n[^]*part 4 of the checklist/,
      );
      expect(card.note).toContain('scripted');
    });

    it('the log counts the calls of that turn', () => {
      const calls = patched.twelve.calls.filter(({ appId }) => appId === appIdOf());
      const count = (kind) => calls.filter(({ op }) => kind.test(op)).length;
      const [card, message, reaction] = [/^(card|element)/, /^message/, /^reaction/].map(count);
      expect(rig.gateway.log.match(/turn api calls: .*/g)).toContain(
        `turn api calls: total=${card + message + reaction} card=${card} message=${message} reaction=${reaction}`,
      );
      expect(rig.gateway.log).not.toMatch(/feishu\[(raw|unstreamed|muted)\]: feishu-patch/);
    });

    it.for(Object.keys(LEFT_ALONE))('the calls are the same: %s', (name) => {
      expect(unpatched.ledgers[name]).not.toEqual([]);
      expect(patched.ledgers[name]).toEqual(unpatched.ledgers[name]);
    });
  });

  describe.concurrent('a turn', () => {
    it.for(['off', 'full'])('is one card with verbose %s, and marks the calls that failed', async (level) => {
      const card = onlyCard(await after(`/verbose ${level}`, scenarios.fail));
      // Before 2026.9 OpenClaw adds a warning of its own about the failed command.
      expect(isLatest ? card.content : card.content.split('\n\n')[0]).toBe(answerOf(scenarios.fail));
      expect(card.progress).toContain('✅ 完成 · 已执行 2 个工具（2 个失败）');
      expect(card.detailspanel_body).toMatch(/✗ echo .* — exit 3: no such report\n[^]*✗ budget\.txt.* — \w/);
      expect(card.detailspanel_body).not.toContain('{');
    });

    it.for([
      ['completions', 40],
      ['completions', 0],
      ['responses', 40],
      ['responses', 0],
    ])(
      'keeps commentary out of the answer, on the %s API with %i ms between pieces',
      async ([api, chunkMs]) => {
        const steps = scenarios.tools3.map((step) => ({ ...step, chunkMs }));
        const card = onlyCard(await after(`/model ${api}/scripted`, steps));
        expect(card.note).toContain(api);
        expect(card.content).toBe(answerOf(scenarios.tools3));
        expect(card.detailspanel_body.match(/(?<=💬 ).*/g)).toEqual(
          scenarios.tools3.slice(0, 3).map(({ text }) => text),
        );
      },
    );

    it('names Feishu’s own tools by what they do, wrapped or not, and keeps the plan', async () => {
      const plan = [{ step: 'Read the policy', status: 'in_progress' }];
      const tools = [
        ...(isLatest
          ? [
              { name: 'tool_search', args: { query: 'doc' } },
              { name: 'progress_card', args: { plan } },
            ]
          : []),
        { name: 'feishu_doc', args: { action: 'read', doc_token: 'missing' } },
        exec("node -e 'null.x'"),
      ];
      const card = onlyCard(await rig.chat().turn([{ tools }, { text: 'It is gone.' }]));
      expect(card.progress).toContain('已执行 2 个工具（2 个失败）');
      expect(card.detailspanel_body).toMatch(/exit 1: TypeError[^]*✗ 读取文档.* — Request failed/);
      expect(card.detailspanel_body.includes('▸ Read the policy')).toBe(isLatest);
    });

    it('shows reasoning only where the plugin would, until the answer comes', async () => {
      const thought = pause();
      const steps = [
        { reasoning: 'The handbook covers this.', tools: [read('notes.txt')] },
        { before: thought.wait, text: 'Use the HR app.' },
      ];
      const chats = [rig.chat(), rig.chat()];
      await chats[1].command('/reasoning off');
      const [asked, other] = await Promise.all(chats.map((chat) => chat.send({ steps })));
      await untilShown(rig, asked, '> 💭 **思考中**\n> The handbook').finally(thought.release);
      await rig.settled();
      for (const turn of [asked, other]) expect(onlyCard(turn).content).toBe('Use the HR app.');
      expect(everShown(other)).not.toContain('handbook');
    });

    it('in a group replies to the question, and names no target', async () => {
      const turn = await rig.chat({ group: true }).turn(scenarios.silent3);
      expect(onlyCard(turn).content).toBe(answerOf(scenarios.silent3));
      expect(turn.messages[0].replyTo).toBe(turn.inbound.id);
      expect(everShown(turn)).toContain('终端');
      expect(everShown(turn)).not.toMatch(/notes\.txt|echo|⏳ 思考中/);
    });

    it('in a thread stays there with all its pages', async () => {
      const chat = rig.chat({ group: true });
      const threadOf = rig.feishu.receive({ chatId: chat.id, group: true, text: 'Stock' });
      const text = report(800);
      const turn = await chat.turn([{ text, chunkChars: 2000 }], { threadOf });
      expect(textsOf(turn).join('\n\n')).toBe(text);
      expect(turn.messages.length).toBeGreaterThan(1);
      expect(turn.inbound.threadId).toBeDefined();
      for (const [index, { threadId, card }] of turn.messages.entries()) {
        expect(threadId).toBe(turn.inbound.threadId);
        expect(card.elements.progress).toContain(`📄 ${index + 1}/${turn.messages.length}`);
      }
    });

    it('with renderMode card opens at once in a group, from its own account, and silence recalls it', async () => {
      const thought = pause();
      const chat = rig.chat({ account: 'carded', group: true });
      const turn = await chat.send({ steps: [{ before: thought.wait, text: 'NO_REPLY' }] });
      await untilShown(rig, turn, '⏳ 思考中').finally(thought.release);
      expect(turn.messages).toMatchObject([{ appId: appIdOf('carded') }]);
      await rig.settled();
      // The newest host takes no silence from a bot that was mentioned, and asks the model again.
      expect(textsOf(turn)).toEqual(isLatest ? [expect.stringContaining('no step for this request')] : []);
    });

    it('that ends in silence after a tool closes as done', async () => {
      const turn = await rig.chat({ group: true }).turn(scenarios.noReply);
      expect(onlyCard(turn).progress).toContain('✅ 完成 · 已执行 1 个工具');
      expect(everShown(turn)).not.toContain('NO');
    });

    it('that the model fails says so', async () => {
      const card = onlyCard(await rig.chat().turn(scenarios.modelError));
      expect(card.progress).toContain('⚠️ 未完成 · 已执行 1 个工具');
      expect(card.content).not.toBe('');
    });

    it('with block streaming is still one card, with the answer whole and once', async () => {
      const text = report(160);
      const steps = [scenarios.tools3[0], { text, chunkChars: 100 }];
      const card = onlyCard(await rig.chat({ account: 'blocks' }).turn(steps));
      expect(card.content).toBe(text);
      expect(card.detailspanel_body).toContain(scenarios.tools3[0].text);
    });

    it.for(['default', 'blocks'])('sends media after the text (%s account)', async (account) => {
      const text = `Here is the chart.\nMEDIA:${join(rig.workspace, 'chart.png')}`;
      const turn = await rig.chat({ account }).turn([{ text }]);
      expect(turn.messages.map(({ type }) => type)).toEqual(['interactive', 'image']);
      expect(textsOf(turn)[0]).toBe('Here is the chart.');
      expect(everShown(turn)).not.toContain('MEDIA');
    });

    it('is stopped by /stop', async () => {
      const chat = rig.chat();
      const turn = await chat.send({ steps: [{ tools: [exec('sleep 60')] }, { text: 'Too late.' }] });
      await untilShown(rig, turn, 'sleep 60');
      const stop = await chat.command('/stop');
      await untilShown(rig, turn, '⏹ 已停止 · 已执行 1 个工具');
      expect(stop.messages.map(isOurs)).toEqual([false]);
      expect(turn.messages.map(({ card }) => card?.streaming === true)).toEqual([false, false]);
    });

    it('that a second message meets leaves both answers, once and in order', async () => {
      const [chat, busy] = [rig.chat(), pause()];
      const first = await chat.send({ steps: [BRIEF[0], { text: 'First answer.', after: busy.wait }] });
      await untilShown(rig, first, 'First answer.');
      await chat.send({ steps: [{ tools: [exec('echo second')] }, { text: 'Second answer.' }] });
      // From 2026.9 OpenClaw steers it into the run, which has one card.
      const [sign, answers, tools] = hasNewConfig(version)
        ? ['↩ 已收到补充', ['First answer.\n\nSecond answer.'], 2]
        : ['⏳ 排队中', ['First answer.', 'Second answer.'], 1];
      await untilShown(rig, first, sign).finally(busy.release);
      await untilShown(rig, first, 'Second answer.');
      await rig.settled();
      expect(textsOf(first).filter(Boolean)).toEqual(answers);
      expect(first.messages.filter(isOurs).map(({ card }) => card.elements.progress)).toEqual(
        answers.map(() => expect.stringContaining(`✅ 完成 · 已执行 ${tools} 个工具`)),
      );
    });

    it('sees nothing of the turns that run beside it, on its account or another', async () => {
      const together = pause();
      const chats = { apples: 'default', pears: 'default', plums: 'carded' };
      const turns = await Promise.all(
        Object.entries(chats).map(([word, account]) => {
          const call = {
            before: together.wait,
            text: `Counting ${word}.`,
            tools: [exec(`echo ${word}; exit 1`)],
          };
          return rig.chat({ account }).send({ steps: [call, { text: `No ${word}.` }] });
        }),
      );
      await Promise.all(turns.map((turn) => untilShown(rig, turn, '思考中'))).finally(together.release);
      await rig.settled();
      for (const [index, [word, account]] of Object.entries(chats).entries()) {
        expect(onlyCard(turns[index]).detailspanel_body).toContain(`exit 1: ${word}`);
        expect(new Set(everShown(turns[index]).match(/apples|pears|plums/g))).toEqual(new Set([word]));
        expect(turns[index].messages[0].appId).toBe(appIdOf(account));
      }
    });

    it('that is quoted gives the agent its answer first', async () => {
      const chat = rig.chat();
      const { messages } = await chat.turn([BRIEF[0], { text: 'Worth quoting.' }]);
      await chat.turn([{ text: 'Yes.' }], {
        threadOf: rig.feishu.messages.find(({ id }) => id === messages[0].id),
      });
      expect(rig.gateway.log).toContain('fetched quoted message: Worth quoting.');
    });

    it('that spawns a task gives it a card, which ends after the turn has', async () => {
      const parent = pause();
      rig.model.script('Count the stock', [
        { before: parent.wait, tools: [read('notes.txt')] },
        { text: 'Forty boxes.' },
      ]);
      const steps = [{ tools: [spawn('Count the stock', 'Stocktake')] }, { text: 'It has begun.' }];
      const turn = await rig.chat().send({ steps });
      await untilShown(rig, turn, '✅ 完成').finally(parent.release);
      const task = () => taskCard(turn, 'Stocktake');
      await rig.until('the task to end', () => task()?.streaming === false);
      expect(task().elements.progress).toContain('✅ 完成 · 已执行 1 个工具');
      expect(task().elements.detailspanel_body).toContain('notes.txt');
      expect(task().text).not.toContain('Forty');
      expect(textsOf(turn)[0]).toBe('It has begun.');
      await rig.settled();
    });
  });

  describe('one at a time', () => {
    it('a change of settings needs no restart', async ({ onTestFinished }) => {
      useSettings(rig, { language: 'en', toolDetail: 'never' });
      onTestFinished(() => useSettings(rig));
      const turn = await rig.chat().turn(BRIEF);
      expect(onlyCard(turn).progress).toContain('✅ Done · ran 1 tool');
      expect(everShown(turn)).not.toContain('notes.txt');
    });

    it('a rollback takes effect at the next turn, and so does installing again', async () => {
      const midway = pause();
      const underWay = await rig.chat().send({ steps: [{ before: midway.wait, ...BRIEF[0] }, BRIEF[1]] });
      await untilShown(rig, underWay, '思考中');
      await mustRun([process.execPath, CLI, 'rollback', '--state-dir', rig.stateDir], {
        env: rig.env,
      }).finally(midway.release);
      const next = await rig.chat().turn(BRIEF);
      await rig.patch();
      expect(onlyCard(underWay).progress).toContain('✅ 完成');
      expect(next.messages.map(isOurs)).toEqual([false]);
      expect((await rig.chat().turn(BRIEF)).messages.map(isOurs)).toEqual([true]);
    });

    it('the answer outlives a rate limit, a revoked token and the end of the window', async () => {
      const midway = pause();
      const turn = await rig.chat().send({ steps: [{ before: midway.wait, ...BRIEF[0] }, BRIEF[1]] });
      await untilShown(rig, turn, '思考中');
      const faults = [{ kind: 'refuse', code: 99991400 }];
      rig.feishu.fault = ({ body }) => ('sequence' in body ? faults.shift() : undefined);
      rig.feishu.revokeTokens();
      rig.feishu.expireWindows();
      midway.release();
      await untilShown(rig, turn, '✅ 完成');
      await rig.settled();
      expect(onlyCard(turn).content).toBe('Two tasks.');
      expect(turn.calls.map(({ code }) => code)).toEqual(expect.arrayContaining([99991400, 99991663]));
    });

    it('an answer that the card refuses comes as one normal message, though its response is lost', async () => {
      const faults = [{ kind: 'lose' }];
      rig.feishu.fault = ({ body }) => {
        if ('sequence' in body) return { kind: 'refuse', code: 200220 };
        return body.msg_type === 'post' ? faults.shift() : undefined;
      };
      const turn = await rig.chat().turn(BRIEF);
      rig.feishu.fault = () => undefined;
      expect(turn.messages).toMatchObject([{ type: 'post', text: 'Two tasks.' }]);
      expect(faults).toEqual([]);
    });

    it('where replies go through the message tool only, nothing is shown', async () => {
      configure({ messages: { visibleReplies: 'message_tool' } });
      await rig.until('the reload', () => /config.*(reload|change).*messages/.test(rig.gateway.log));
      const turn = await rig.chat().turn(BRIEF);
      expect(turn.played).toHaveLength(2);
      expect(turn.calls.filter(({ op }) => /^(card|element|message)/.test(op))).toEqual([]);
    });

    it('the log has no fault of ours, and the running patch has left its report', () => {
      expect(rig.gateway.log).not.toMatch(/internal error|left to the plugin|[Uu]nhandled/);
      const patchReport = JSON.parse(readFileSync(join(rig.stateDir, 'feishu-patch', 'alive.json'), 'utf8'));
      expect(patchReport.lastTurn.calls).toBeGreaterThan(0);
    });
  });
});
