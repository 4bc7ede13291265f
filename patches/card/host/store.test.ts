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
import { REVISION } from '../contract/revision';
import { parseSettings } from '../contract/settings';
import { dayOf, sumCounts, USAGE_DAYS_KEPT } from '../contract/usage';
import { Store } from './store';
import { Bot } from '../testing/bot';
import { play } from '../testing/fake-clock';

let stateDir, folder;
beforeEach(() => {
  stateDir = mkdtempSync(join(tmpdir(), 'fpm 卡片 '));
  folder = join(stateDir, 'feishu-patch');
});
afterEach(() => rmSync(stateDir, { recursive: true }));

const report = (account, more = {}) => ({
  ...{ account, startedAt: Date.now(), calls: 5, delivery: 'card' },
  counts: { turns: 1, calls: 5, fallbacks: 0, failures: 0 },
  ...more,
});
const usage = () => JSON.parse(readFileSync(join(folder, 'usage.json'), 'utf8'));
const patchReport = () => JSON.parse(readFileSync(join(folder, 'alive.json'), 'utf8'));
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
  expect(patchReport()).toEqual({
    version: 1,
    revision: REVISION,
    pid: process.pid,
    loadedAt: expect.any(Number),
    lastAttempts: [],
    sampleClicks: [],
  });
  await play(bot, async () => {
    bot.feishu.scopes.withdraw('cardkit:card:write');
    await bot.dispatch().start().finish('Answer');
    expect(patchReport().lastTurn).toMatchObject({ calls: 2, delivery: 'fallback' });
    const refusal = () => patchReport().lastAttempts.find(({ account }) => account === 'default').refusal;
    expect(refusal()).toEqual({
      code: 99991672,
      scopes: ['cardkit:card:write'],
      link: 'https://open.feishu.cn/app/cli_test/auth?q=cardkit:card:write&op_from=openapi',
    });
    bot.wrapper.store.recordTurn(report('default', { delivery: undefined }));
    expect([patchReport().lastTurn.delivery, refusal().code]).toEqual(['fallback', 99991672]);
    bot.feishu.scopes.grant('cardkit:card:write');
    await bot.dispatch().start().finish('Answer');
    expect([patchReport().lastTurn.delivery, refusal()]).toEqual(['card', undefined]);
  });
  expect(readdirSync(folder)).toEqual(['alive.json', 'open-cards.json', 'owed', 'usage.json']);
});

it('keeps each account’s last attempt, also through a restart', () => {
  const before = new Bot({ stateDir }).wrapper.store;
  before.recordLoad();
  before.recordTurn(report('sales', { delivery: 'fallback', refusal: { code: 99991672 } }));
  before.recordTurn(report('default', { delivery: 'fallback', refusal: { code: 99991403 } }));
  before.recordTurn(report('default', { delivery: 'card' }));
  new Bot({ stateDir }).wrapper.store.recordLoad();
  expect(patchReport().lastTurn).toBeUndefined();
  expect(patchReport().lastAttempts).toEqual([
    { account: 'sales', at: expect.any(Number), refusal: { code: 99991672 } },
    { account: 'default', at: expect.any(Number) },
  ]);
});

it('counts turns, fallbacks, failures and the calls that the quota counts', async () => {
  const bot = new Bot({ stateDir, switches: { quota: 1000, audit: /secret/ } });
  bot.wrapper.store.recordLoad();
  await play(bot, async () => {
    await bot.dispatch().start().finish('Answer', 'More');
    bot.feishu.scopes.withdraw('cardkit:card:write');
    await bot.dispatch().start().finish('Answer');
    await bot.dispatch().start().finish('A secret');
  });
  const days = Object.values(usage().days);
  const sum = (key) => days.reduce((total, day) => total + day[key], 0);
  expect(['turns', 'fallbacks', 'failures', 'calls'].map(sum)).toEqual([
    3,
    1,
    1,
    1000 - bot.feishu.switches.quota,
  ]);
  expect(sumCounts(days).misses).toEqual([
    { result: 'fallback', reason: 'scope', code: 99991672, count: 1 },
    { result: 'failed', reason: 'audit', code: expect.any(Number), count: 1 },
  ]);
  expect(JSON.stringify(usage())).not.toMatch(/Answer|secret|ou_|oc_/);
});

it('names an outage of the card’s service as the cause of a fallback', async () => {
  const bot = new Bot({ stateDir });
  bot.wrapper.store.recordLoad();
  await play(bot, async () => {
    const turn = bot.dispatch().start();
    await turn.type('An');
    bot.feishu.fault = ({ op }) => (/^(card|element)/.test(op) ? { kind: 'drop' } : undefined);
    await turn.finish('Answer');
  });
  expect(sumCounts(Object.values(usage().days)).misses).toEqual([
    { result: 'fallback', reason: 'no-answer', count: 1 },
  ]);
});

it('counts the turns that are left to the plugin, but not those that nobody expects a card for', () => {
  const store = new Store(() => stateDir);
  store.recordLoad();
  for (const reason of ['not-streaming', 'muted', 'dismissed', 'not-streaming'])
    store.recordSkip('a', reason);
  expect(sumCounts(Object.values(usage().days))).toMatchObject({
    turns: 0,
    misses: [{ result: 'skipped', reason: 'not-streaming', count: 2 }],
  });
});

it('keeps a bounded number of days, sets a broken file aside, and leaves a later version alone', () => {
  const store = new Store(() => stateDir);
  store.recordLoad();
  const recordOver = (text) => (
    writeFileSync(join(folder, 'usage.json'), text),
    store.recordTurn(report('a'))
  );
  const days = Array.from({ length: 200 }, (_, n) => [dayOf(Date.now() - n * 86_400_000), { calls: 1 }]);
  recordOver(JSON.stringify({ version: 1, days: Object.fromEntries(days) }));
  expect(Object.keys(usage().days)).toHaveLength(USAGE_DAYS_KEPT);
  expect(usage().days[days[0][0]].calls).toBe(6);
  recordOver('{"version": 2}');
  expect(usage()).toEqual({ version: 2 });
  recordOver('{');
  expect(Object.values(usage().days)).toMatchObject([{ turns: 1 }]);
  expect(readdirSync(folder)).toContainEqual(expect.stringMatching(/^usage\.json\.broken-/));
});

it('takes the economy pace while the month is ahead of its budget', () => {
  settingsFrom('{"monthlyBudget": 3100}');
  const store = new Store(() => stateDir);
  const paceAfter = (calls) => (store.recordUsage({ ...report('a').counts, calls }), store.settings().pace);
  expect([paceAfter(100), paceAfter(3001)]).toEqual(['live', 'economy']);
});

it('holds the calls of the app’s own tests against the budget', () => {
  settingsFrom('{"monthlyBudget": 31}');
  writeFileSync(
    join(folder, 'app-usage.json'),
    JSON.stringify({ days: { [dayOf(Date.now())]: { calls: 32 } } }),
  );
  expect(new Store(() => stateDir).settings().pace).toBe('economy');
});

it('leaves the patch report to a payload that was loaded during the turn', () => {
  const store = new Store(() => stateDir);
  store.recordLoad();
  const later = { ...patchReport(), loadedAt: Date.now() + 1000 };
  writeFileSync(join(folder, 'alive.json'), JSON.stringify(later));
  store.recordTurn(report('default'));
  expect(patchReport()).toEqual(later);
});

it('does not bring back a folder that has been removed', () => {
  const store = new Store(() => stateDir);
  store.recordLoad();
  rmSync(folder, { recursive: true });
  store.recordTurn(report('default'));
  expect(existsSync(folder)).toBe(false);
});

it('is dismissed while the state file says so, unless it was loaded later', () => {
  const store = new Store(() => stateDir);
  store.recordLoad();
  const { loadedAt } = patchReport();
  const answers = [{ dismissed: loadedAt }, { dismissed: loadedAt - 1 }, {}, 'broken'].map((state) => {
    writeFileSync(join(folder, 'state.json'), JSON.stringify(state));
    return store.isDismissed();
  });
  expect(answers).toEqual([true, false, false, false]);
});

it('is dismissed for good once its patch report is gone, and writes nothing more', () => {
  const store = new Store(() => stateDir);
  store.recordLoad();
  rmSync(join(folder, 'alive.json'));
  store.recordTurn(report('default'));
  store.recordSkip('default', 'dismissed');
  expect(readdirSync(folder)).toEqual([]);
  new Store(() => stateDir).recordLoad();
  expect(store.isDismissed()).toBe(true);
});

it('is not dismissed by a patch report that it could never write', () => {
  writeFileSync(folder, 'not a folder');
  const store = new Store(() => stateDir);
  store.recordLoad();
  expect(store.isDismissed()).toBe(false);
});

it('records why a turn was skipped, until that account gets a card', () => {
  const store = new Store(() => stateDir);
  store.recordLoad();
  store.recordSkip('sales', 'muted');
  store.recordTurn(report('default'));
  expect(patchReport().lastSkip).toEqual({ at: expect.any(Number), reason: 'muted', account: 'sales' });
  store.recordTurn(report('sales'));
  expect(patchReport().lastSkip).toBeUndefined();
});
