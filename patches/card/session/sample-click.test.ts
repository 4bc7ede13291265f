// A click on the sample's button, up to the plugin's handling of it. e2e/gateway has the rest.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { scratchHome } from '../../../e2e/support/scratch';
import { sampleButtonValue } from '../contract/sample-button';
import { sleep } from '../feishu/refusals';
import { Bot } from '../testing/bot';
import { play } from '../testing/fake-clock';

function loadedBot() {
  const stateDir = scratchHome().path;
  const bot = new Bot({ stateDir });
  bot.wrapper.store.recordLoad();
  const plugin = vi.fn();
  const clicks = bot.wrapper.inbound.clicks(plugin);
  const pathOf = (name) => join(stateDir, 'feishu-patch', name);
  return {
    bot,
    plugin,
    pathOf,
    read: (name) => JSON.parse(readFileSync(pathOf(name), 'utf8')),
    answers: () => bot.feishu.visible().map(({ text }) => text),
    click({ to = 'ou_admin', by = to, language = 'en', accountId = 'default' } = {}) {
      const action = { value: sampleButtonValue({ to, language }) };
      return clicks({ cfg: {}, accountId, event: { action, operator: { open_id: by } } });
    },
  };
}

it('answers in the sample’s language, and records the last click of each account', async () => {
  const { bot, plugin, read, answers, click } = loadedBot();
  expect(read('alive.json').sampleClicks).toEqual([]);
  await play(bot, async () => {
    await click();
    await click({ to: 'ou_li', language: 'zh', accountId: 'sales' });
    await sleep(5000);
    const at = Date.now();
    await click();
    expect(read('alive.json').sampleClicks).toEqual([
      { account: 'sales', at: expect.any(Number) },
      { account: 'default', at },
    ]);
  });
  expect(answers().join()).toMatch(/^✅ Buttons work.*,✅ 按钮可用.*,✅ Buttons work/);
  expect(Object.values(read('usage.json').days)).toMatchObject([{ turns: 0, calls: 3 }]);
  expect(read('alive.json').lastTurn).toBeUndefined();
  expect(plugin).not.toHaveBeenCalled();
});

it('answers a double click once, and someone else’s not at all', async () => {
  const { bot, plugin, read, answers, click } = loadedBot();
  await play(bot, async () => {
    await click({ by: 'ou_other' });
    expect([answers(), read('alive.json').sampleClicks]).toEqual([[], []]);
    await Promise.all([click(), click()]);
    expect(answers()).toHaveLength(1);
    await sleep(5000);
    await click();
  });
  expect(answers()).toHaveLength(2);
  expect(plugin).not.toHaveBeenCalled();
});

it('records a click whose answer Feishu refuses', async () => {
  const { bot, read, answers, click } = loadedBot();
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  bot.feishu.fault = ({ op }) => (op === 'message.send' ? { kind: 'refuse', code: 99991403 } : undefined);
  await play(bot, click);
  expect(answers()).toEqual([]);
  expect(read('alive.json').sampleClicks).toMatchObject([{ account: 'default' }]);
  expect(log).toHaveBeenCalledWith(expect.stringContaining('could not be answered'));
  log.mockRestore();
});

it('leaves the click to the plugin after a rollback', async () => {
  const { plugin, pathOf, read, answers, click } = loadedBot();
  writeFileSync(pathOf('state.json'), JSON.stringify({ dismissed: read('alive.json').loadedAt }));
  await click();
  expect(plugin).toHaveBeenCalledOnce();
  expect([answers(), read('alive.json').sampleClicks]).toEqual([[], []]);
});
