// When the card stays out of a turn, and what it records of that.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { sleep } from '../feishu/refusals';
import { Bot } from '../testing/bot';
import { play } from '../testing/fake-clock';

const CHAT = { sessionKey: 'agent:main:main' };
const noHooks = { getGlobalHookRunner: () => null };
const open = { ...noHooks, getSessionEntry: () => undefined };
const later = (entry, ms = 50) => ({ ...noHooks, getSessionEntryAsync: () => sleep(ms).then(() => entry) });

describe.for(['plan', 'dispatcher'] as const)('%s shape', (shape) => {
  function botWith(options) {
    const stateDir = mkdtempSync(join(tmpdir(), 'fpm-gate-'));
    onTestFinished(() => rmSync(stateDir, { recursive: true }));
    const bot = new Bot({ shape, stateDir, sdk: open, ...options });
    bot.wrapper.store.recordLoad();
    const file = (name = '') => join(stateDir, 'feishu-patch', name);
    const write = (name, value) => writeFileSync(file(name), JSON.stringify(value));
    return { bot, file, write, patchReport: () => JSON.parse(readFileSync(file('alive.json'), 'utf8')) };
  }

  async function turnOn(bot) {
    const turn = bot.dispatch(CHAT).start();
    turn.tool('exec', { command: 'cat payroll' })();
    await turn.type('Answer');
    await turn.finish('Answer');
    return turn;
  }
  const kinds = ({ messages }) => messages.map(({ type }) => type);

  it.for([
    ['not-streaming', { cfg: { channels: { feishu: { renderMode: 'raw' } } } }],
    ['message-tool', { cfg: { messages: { visibleReplies: 'message_tool' } } }],
    ['muted', { sdk: { ...open, resolveSendPolicy: () => 'deny' } }],
    ['muted', { sdk: { ...noHooks, getSessionEntry: () => ({ sendPolicy: 'deny' }) } }],
    ['muted', { sdk: later({ sendPolicy: 'deny' }) }],
    ['muted', { sdk: { ...open, ...later({ sendPolicy: 'deny' }, 4000) } }],
    ['cannot-check', { sdk: noHooks }],
    ['cannot-check', { cfg: { session: { sendPolicy: {} } } }],
    ['cannot-check', { sdk: { ...noHooks, getSessionEntry: () => JSON.parse('locked') } }],
    ['cannot-check', { sdk: { ...noHooks, getSessionEntryAsync: () => Promise.reject(new Error('down')) } }],
    ['cannot-check', { sdk: { ...noHooks, getSessionEntryAsync: () => new Promise(() => {}) } }],
    [
      'rewriting-hook',
      {
        sdk: { ...open, getGlobalHookRunner: () => ({ hasHooks: () => true }) },
        // From 2026.9 on the plugin has seen the hook itself, and does not stream.
        cfg: shape === 'plan' ? { channels: { feishu: { renderMode: 'raw' } } } : {},
      },
    ],
  ])('%#: leaves the turn to the plugin, and records %s', async ([reason, options]) => {
    const { bot, patchReport } = botWith(options);
    await play(bot, async () => expect(kinds(await turnOn(bot))).toEqual(['post']));
    expect(bot.feishu.cards).toEqual([]);
    expect(patchReport().lastSkip).toMatchObject({ reason, account: 'default' });
  });

  it.for([0, 4000])('loses nothing of a turn whose verdict takes %i ms', async (ms) => {
    const { bot } = botWith({ sdk: later({}, ms) });
    await play(bot, async () => {
      const turn = await turnOn(bot);
      expect(turn.texts).toEqual(['Answer']);
      expect(turn.card.progress).toContain('✅ 完成 · 已执行 1 个工具');
    });
  });

  it('steps aside from the turn after a rollback, and comes back on Undo', async () => {
    const { bot, write, patchReport } = botWith({});
    await play(bot, async () => {
      write('state.json', { dismissed: patchReport().loadedAt });
      expect(kinds(await turnOn(bot))).toEqual(['post']);
      expect(patchReport().lastSkip.reason).toBe('dismissed');
      write('state.json', {});
      expect(kinds(await turnOn(bot))).toEqual(['interactive']);
    });
    expect(patchReport().lastSkip).toBeUndefined();
  });

  it('finishes a turn that a removal meets, and its background task, with the settings that it began with', async () => {
    const { bot, write, file } = botWith({});
    write('settings.json', { toolDetail: 'never' });
    await play(bot, async () => {
      const turn = bot.dispatch(CHAT).start();
      rmSync(file(), { recursive: true });
      turn.tool('sessions_spawn')({ result: { details: { runId: 'child' } } });
      turn.tool('exec', { command: 'cat payroll' })();
      await turn.finish('Started');
      bot.emit('child', 'tool', { phase: 'start', toolCallId: 'c', name: 'read', args: { path: 'payroll' } });
      bot.emit('child', 'lifecycle', { phase: 'end' });
      await sleep(5000);
      expect(turn.messages.map(({ card }) => card.elements.progress.includes('✅ 完成'))).toEqual([
        true,
        true,
      ]);
      expect(kinds(await turnOn(bot))).toEqual(['post']);
    });
    expect(JSON.stringify(bot.feishu.calls)).not.toContain('payroll');
  });
});
