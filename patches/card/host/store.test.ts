import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { parseSettings } from '../contract/settings';
import { Store } from './store';
import { Bot } from '../testing/bot';
import { play } from '../testing/fake-clock';

let stateDir, folder;
beforeEach(() => {
  stateDir = mkdtempSync(join(tmpdir(), 'fpm 卡片 '));
  folder = join(stateDir, 'feishu-patch');
});
afterEach(() => rmSync(stateDir, { recursive: true }));

const proof = () => JSON.parse(readFileSync(join(folder, 'alive.json'), 'utf8'));
function settingsFrom(bytes) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'settings.json'), bytes);
  return new Store(() => stateDir).settings();
}

it.for(['', '\ufeff'])('reads settings in UTF-8 and both kinds of UTF-16 (BOM: %j)', (bom) => {
  const text = `${bom}{"version": 1, "language": "en"}\r\n`;
  for (const bytes of [
    Buffer.from(text),
    Buffer.from(text, 'utf16le'),
    Buffer.from(text, 'utf16le').swap16(),
  ]) {
    expect(settingsFrom(bytes)).toEqual({ ...parseSettings({}), language: 'en' });
  }
});

it('takes the defaults where there is no file, and hides tools where it is broken or huge', () => {
  const defaults = parseSettings({});
  expect(new Store(() => stateDir).settings()).toEqual(defaults);
  const huge = `{"language": "en"}${' '.repeat(2 ** 21)}`;
  for (const bytes of [
    '',
    '{',
    'null',
    '[]',
    '{"toolDetail": "Always"}',
    Buffer.from([0xfe, 0xff, 0]),
    huge,
  ]) {
    expect(settingsFrom(bytes)).toEqual({ ...defaults, toolDetail: 'never' });
  }
});

it('applies a change of settings to the next turn', async () => {
  const bot = new Bot({ stateDir });
  await play(bot, async () => {
    const running = bot.dispatch().start();
    settingsFrom('{"language": "en"}');
    const next = bot.dispatch().start();
    for (const turn of [running, next]) await turn.finish('Yes');
    expect([running.card.progress, next.card.progress]).toEqual([
      expect.stringContaining('完成'),
      expect.stringContaining('Done'),
    ]);
  });
});

it('records the load, each turn, and a refusal until a turn has none', async () => {
  const bot = new Bot({ stateDir });
  bot.wrapper.store.recordLoad();
  expect(proof()).toEqual({ version: 1, revision: 2, pid: process.pid, loadedAt: expect.any(Number) });
  await play(bot, async () => {
    bot.feishu.fault = ({ op }) => (op === 'card.create' ? { kind: 'refuse', code: 10002 } : undefined);
    await bot.dispatch().start().finish('Answer');
    expect(proof()).toMatchObject({ lastTurn: { calls: 3 }, lastError: { code: 10002, account: 'default' } });
    bot.feishu.fault = () => undefined;
    await bot.dispatch().start().finish('Answer');
    expect(proof().lastError).toBeUndefined();
  });
  expect(readdirSync(folder)).toEqual(['alive.json']);
});

it('does not bring back a folder that has been removed', () => {
  const store = new Store(() => stateDir);
  store.recordLoad();
  rmSync(folder, { recursive: true });
  store.recordTurn('default', 5);
  expect(existsSync(folder)).toBe(false);
});

it('is dismissed while the state file says so, unless it was loaded later', () => {
  const store = new Store(() => stateDir);
  store.recordLoad();
  const { loadedAt } = proof();
  const answers = [{ dismissed: loadedAt }, { dismissed: loadedAt - 1 }, {}, 'broken'].map((state) => {
    writeFileSync(join(folder, 'state.json'), JSON.stringify(state));
    return store.isDismissed();
  });
  expect(answers).toEqual([true, false, false, false]);
});

it('is dismissed for good once its proof is gone, and writes nothing more', () => {
  const store = new Store(() => stateDir);
  store.recordLoad();
  rmSync(join(folder, 'alive.json'));
  store.recordTurn('default', 5);
  store.recordSkip('default', 'dismissed');
  expect(readdirSync(folder)).toEqual([]);
  new Store(() => stateDir).recordLoad();
  expect(store.isDismissed()).toBe(true);
});

it('is not dismissed by a proof that it could never write', () => {
  writeFileSync(folder, 'not a folder');
  const store = new Store(() => stateDir);
  store.recordLoad();
  expect(store.isDismissed()).toBe(false);
});

it('records why a turn was skipped, until that account gets a card', () => {
  const store = new Store(() => stateDir);
  store.recordLoad();
  store.recordSkip('sales', 'muted');
  store.recordTurn('default', 5);
  expect(proof().lastSkip).toEqual({ at: expect.any(Number), reason: 'muted', account: 'sales' });
  store.recordTurn('sales', 5);
  expect(proof().lastSkip).toBeUndefined();
});
