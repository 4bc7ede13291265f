import { expect, it } from 'vitest';
import { cardJson } from './card-json';
import { layOut } from './layout';
import { parseSettings } from '../contract/settings';
import { advance, startTurn } from '../model/turn-state';

const call = (id, name, args) => ({ type: 'tool-start', id, name, args });
const turnOf = (events) => events.reduce((turn, event, n) => advance(turn, event, 1000 * n), startTurn(0));
const panel = (events, settings = {}) =>
  layOut(turnOf(events), { settings: parseSettings(settings), isGroup: false }).card.panel.body;

const EVENTS = [
  call('1', 'exec', { command: 'git status' }),
  call('2', 'exec', { command: 'git status' }),
  { type: 'commentary', text: 'Tests next' },
  call('3', 'exec', { command: 'npm test' }),
  call('4', 'read', { path: `/home/${'deep/'.repeat(20)}src/report.ts` }),
  call('5', 'crm_lookup', { query: 'Acme' }),
  { type: 'tool-end', id: '3', failed: false, exitCode: 1, result: '{"error": "2 tests failed"}' },
];

it('groups calls, merges identical ones, and has a row for a tool it does not know', () => {
  expect(panel(EVENTS).split('\n\n')).toEqual([
    '**5 个工具 · 6s**',
    '**命令 · 终端**\n- git status ×2\n- ✗ npm test · 3s — exit 1: 2 tests failed',
    '**文件 · 读取**\n- …/deep/deep/deep/deep/deep/deep/src/report.ts',
    '**其他 · crm_lookup**\n- Acme',
    '**说明**\n- 💬 Tests next',
  ]);
});

it('lists them in order as a timeline, here in English and without detail', () => {
  expect(panel(EVENTS, { panel: 'timeline', language: 'en', toolDetail: 'never' }).split('\n')).toEqual([
    '**5 tools · 6s**',
    '',
    '- +0s 💻 Terminal ×2',
    '- +2s 💬 Tests next',
    '- +3s ✗ 💻 Terminal · 3s',
    '- +4s 📖 Read',
    '- +5s 🧩 crm_lookup',
  ]);
});

it('keeps a turn of 10,000 calls small, and counts those it does not list', () => {
  const events = Array.from({ length: 10_000 }, (_, n) => call(`id-${n}`, 'read', { path: `file-${n}` }));
  expect(JSON.stringify(turnOf(events)).length).toBeLessThan(6000);
  expect(panel(events)).toMatch(/- file-9999\n\n… 另有 9980 个较早调用$/);
});

it('keeps a card under 30,000 bytes with every part at its largest', () => {
  const long = '"\\汉<'.repeat(20_000);
  const turn = turnOf([
    ...Array.from({ length: 30 }, (_, n) => [
      { type: 'commentary', text: n + long },
      call(`${n}`, n + long, { command: long }),
    ]).flat(),
    { type: 'draft', text: long },
    { type: 'plan', steps: Array.from({ length: 50 }, () => ({ text: long, status: 'done' })) },
    ...Array.from({ length: 9 }, (_, id) => ({
      type: 'task',
      task: { id, name: long.slice(0, 40), call: { name: 'exec', target: long.slice(0, 80) } },
    })),
  ]);
  const look = {
    settings: parseSettings({}),
    isGroup: false,
    note: long,
    header: { title: long, template: 'blue' },
  };
  for (const state of [turn, advance(turn, { type: 'end', outcome: 'stopped' }, 0)]) {
    const { card, pages } = layOut(state, look);
    for (const view of [card, ...pages]) {
      expect(Buffer.byteLength(JSON.stringify({ content: JSON.stringify(cardJson(view)) }))).toBeLessThan(
        30_000,
      );
    }
  }
});

it('gives a group one line where targets are hidden', () => {
  const feishu = [
    call('6', 'feishu_doc', { action: 'append' }),
    call('7', 'feishu_bitable_update_record', {}),
  ];
  expect(
    panel([...EVENTS, ...feishu], { toolDetail: 'never' })
      .split('\n\n')
      .slice(1, 3),
  ).toEqual(['**命令** · 终端 ×3（1 个失败）', '**文件** · 读取 ×1 · 写入文档 ×1 · 更新多维表格 ×1']);
});

it('names no tool anywhere with the panel off', () => {
  const { card } = layOut(turnOf(EVENTS), { settings: parseSettings({ panel: 'off' }), isGroup: false });
  expect([card.panel, card.status]).toEqual([undefined, "<font color='grey'>⏳ 5 个工具 · 6s</font>"]);
});

it('shows the footer that was chosen', () => {
  const usage = {
    model: 'qwen',
    inputTokens: 12_340,
    outputTokens: 56,
    contextUsed: 13e3,
    contextWindow: 1e5,
  };
  const note = (settings, events = [{ type: 'usage', usage }]) =>
    layOut(turnOf(events), { settings: parseSettings(settings), isGroup: false, note: 'Agent: main' }).card
      .note;
  expect(note({})).toContain('>Agent: main<');
  expect(note({ footer: 'off' })).toBeUndefined();
  expect(note({ footer: 'usage' })).toContain('>模型 qwen · 输入 12.3k · 输出 56 · 上下文已用 13%<');
  expect(note({ footer: 'usage' }, [])).toContain('>Agent: main<');
});
