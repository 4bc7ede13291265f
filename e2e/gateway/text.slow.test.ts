// The agent's text on each of OpenClaw's kinds of stream, in direct chats and in groups, patched against unpatched.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { read, spawn } from '../../patches/stand-in/script';
import { addClaude, CLAUDE_MODEL, CLAUDE_PLUGIN } from '../rig/claude';
import { hasNewConfig, SECRETS, SESSION_PER_PERSON } from '../rig/config';
import { prepareRig, type Rig } from '../rig/rig';
import { onlyCard, pause, taskCard, textsOf, useSettings } from './card-support';
import { expectNoWorse } from './differential';

const MODELS = ['completions/scripted', 'responses/scripted', CLAUDE_MODEL];
const PLACES = MODELS.flatMap((model) => ['direct', 'group'].map((kind) => `${model} ${kind}`));
const OWNER = 'ou_owner';
const SPEECH = `(api) => api.registerSpeechProvider({
  id: 'speech', label: 'Speech', isConfigured: () => true,
  synthesize: async () => ({ audioBuffer: Buffer.from('OggS'.padEnd(200)), outputFormat: 'opus', fileExtension: '.opus', voiceCompatible: true }),
})`;

const tools = [read('notes.txt')];
const PASSWORD = 'Zq8vLm2Xp9';
const NEXT_STEPS = `下一步：\n- 用 ${SECRETS.appSecret} 换 token\n- mysql -uroot -p${PASSWORD}`;
const FENCED = '我来执行：\n\n```sh\ncd /data\n\ndf -h /data\n```';
const TABLE = '| 门店 | 库存 |\n|---|---|\n| 北区 | 12 |\n| 南区 | 30 |';
const ESSAY = `甲方案。${'库存已经核对，账实相符。'.repeat(12)}`;

/** `before` stays in the answer as written, wherever OpenClaw gives it with its line breaks. */
const TURNS = {
  'secrets in a list before a call': {
    steps: [{ text: NEXT_STEPS, tools }, { text: '已完成。' }],
    before: '下一步：\n- 用 ••• 换 token\n- mysql -uroot -p•••',
    secrets: [PASSWORD, SECRETS.appSecret],
  },
  'a secret in an aside, after reasoning': {
    steps: [{ reasoning: '先登录。', text: `先试试 password=${PASSWORD}`, tools }, { text: '已登录。' }],
    asides: ['先试试 password=&#42;&#42;&#42;'],
    secrets: [PASSWORD],
  },
  'an answer that gives out a password, and a credential': {
    steps: [{ text: `密码是 ${PASSWORD} 不是 ${SECRETS.appSecret} 啊`, chunkChars: 5 }],
    keeps: `密码是 ${PASSWORD} 不是 ••• 啊`,
    secrets: [SECRETS.appSecret],
  },
  'a fence before a call, in small pieces': {
    steps: [{ text: FENCED, chunkChars: 3, tools }, { text: '还剩 4G。' }],
    before: FENCED,
  },
  'a table before a call, all at once': {
    steps: [{ text: TABLE, chunkMs: 0, tools }, { text: '已保存。' }],
    before: TABLE,
  },
  'an essay, a call, then a sign-off': {
    steps: [
      { text: ESSAY, chunkChars: 40, tools },
      { text: '已写入文件，请查收。', chunkChars: 2, chunkMs: 400 },
    ],
    keeps: `${ESSAY}\n\n已写入文件，请查收。`,
  },
  'two asides before calls': {
    steps: [{ text: '我先看一下。', tools }, { text: '再核对一遍。', tools }, { text: '共 42 箱。' }],
    asides: ['我先看一下。', '再核对一遍。'],
  },
};

describe.for(['2026.9.5', '2026.7.35'])('%s', (version) => {
  const isNew = hasNewConfig(version);
  let rig: Rig;
  let unpatched, patched;

  async function chatOn(model, options = {}) {
    const chat = rig.chat(options);
    await chat.command(`/model ${model}`);
    return chat;
  }

  /** What each turn leaves in each place. */
  async function playAll() {
    const chats = await Promise.all(
      PLACES.map((place) => chatOn(place.split(' ')[0], { group: place.endsWith('group') })),
    );
    const left = {};
    for (const [name, { steps }] of Object.entries(TURNS)) {
      const turns = await Promise.all(chats.map((chat) => chat.turn(steps)));
      const isOpen = ({ messages }) => messages.some(({ card }) => card?.streaming);
      await rig.until('every card to close', () => !turns.some(isOpen));
      for (const [index, { played, messages }] of turns.entries()) {
        expect(played, `${name}, ${PLACES[index]}`).toHaveLength(steps.length);
        left[`${name}, ${PLACES[index]}`] = messages;
      }
    }
    return left;
  }

  beforeAll(async () => {
    rig = await prepareRig({
      version,
      plugins: { speech: SPEECH },
      config: {
        ...SESSION_PER_PERSON,
        agents: { defaults: { maxConcurrent: 16, models: Object.fromEntries(MODELS.map((id) => [id, {}])) } },
        commands: { ownerAllowFrom: [OWNER], allowFrom: { '*': ['*'] } },
        plugins: { allow: ['feishu', 'speech', CLAUDE_PLUGIN] },
        ...(isNew && { tts: { provider: 'speech' } }),
      },
    });
    addClaude(rig);
    useSettings(rig);
    await rig.start();
    unpatched = await playAll();
    await rig.stop();
    await rig.patch();
    await rig.start();
    patched = await playAll();
  });
  afterAll(() => rig?.close());

  describe.for(PLACES)('%s', (place) => {
    // On the Responses API, text before a call comes only as a report: always from 2026.9, and before that if it is fast.
    const isReported = place.startsWith('responses');

    it.for(Object.entries(TURNS))('%s', ([name, turn]) => {
      const { steps, before, asides } = turn;
      const chat = patched[`${name}, ${place}`];
      expectNoWorse(turn, unpatched[`${name}, ${place}`], chat);

      const { content } = onlyCard({ messages: chat });
      const answer = steps.at(-1).text;
      if (before) expect([`${before}\n\n${answer}`, ...(isReported ? [answer] : [])]).toContain(content);
      if (asides) expect(content).toBe(answer);
      for (const { text, summary } of chat[0].history) {
        expect(text + summary).not.toContain(SECRETS.appSecret.slice(0, 6));
        expect(text).not.toMatch(/甲方案[^]*甲方案/);
      }
    });
  });

  it('names the tools of the Claude CLI back end', async () => {
    const tools = [
      { name: 'mcp__openclaw__feishu_doc', args: { action: 'read', doc_token: 'policy' } },
      { name: 'WebSearch', args: { query: '年假' } },
    ];
    const chat = await chatOn(CLAUDE_MODEL);
    const card = onlyCard(await chat.turn([{ tools }, { text: '十天。' }]));
    expect(card.progress).toContain('已执行 2 个工具');
    for (const name of ['读取文档', '搜索', '年假']) expect(card.detailspanel_body).toContain(name);
  });

  it('shows a sub-agent that the Claude CLI back end starts', async () => {
    const parent = pause();
    rig.model.script('Count the stock', [{ tools }, { before: parent.wait, text: 'Forty boxes.' }]);
    const call = { ...spawn('Count the stock', 'Stocktake'), name: 'mcp__openclaw__sessions_spawn' };
    const chat = await chatOn(CLAUDE_MODEL);
    const turn = await chat.send({ steps: [{ tools: [call] }, { text: 'It has begun.' }] });
    const task = () => taskCard(turn, 'Stocktake');
    await rig.until('the task to outlive the answer', task).finally(parent.release);
    await rig.until('the task to end', () => task()?.streaming === false);
    await rig.settled();
    expect(task().elements.progress).toContain('✅ 完成 · 已执行 1 个工具');
    expect(textsOf(turn)).toContain('It has begun.');
  });

  // Before 2026.9 OpenClaw does not deliver this provider's audio, patched or not.
  if (isNew) {
    it('with speech on, an answer is one card and then its audio', async () => {
      const chat = rig.chat({ user: OWNER });
      await chat.command('/tts on');
      const turn = await chat.turn([{ tools }, { text: 'There are forty boxes.' }]);
      expect(turn.messages.map(({ type }) => type)).toEqual(['interactive', 'audio']);
      expect(textsOf(turn)[0]).toBe('There are forty boxes.');
    });
  }

  it('has no fault in the log, and finds nothing missing on this host', () => {
    expect(rig.gateway.log).not.toMatch(/internal error|left to the plugin|[Uu]nhandled/);
    const patchReport = JSON.parse(readFileSync(join(rig.stateDir, 'feishu-patch', 'alive.json'), 'utf8'));
    expect([patchReport.lastTurn.delivery, patchReport.missing]).toEqual(['card', undefined]);
  });
});
