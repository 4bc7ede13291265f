// The Stop button, up to the plugin's handling of a click. e2e/gateway has the rest.
import { expect, it, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../contract/settings';
import { sleep } from '../feishu/refusals';
import { clickReachesSession } from '../host/clicks';
import { scenario } from '../testing/fake-clock';

function withButtons(bot, handle, stopButton = 'on') {
  const { store, inbound } = bot.wrapper;
  store.settings = () => ({ ...DEFAULT_SETTINGS, stopButton });
  const clicks = inbound.clicks(handle);
  inbound.seesClicks = true;
  const event = { sender: { sender_id: { open_id: 'ou_asker' } } };
  return {
    async ask() {
      const turn = await inbound.messages(async () => bot.dispatch().start())({ event });
      turn.tool('exec');
      await sleep(3000);
      const button = turn.messages[0].card.json.body.elements.find(({ tag }) => tag === 'button');
      return { turn, value: button?.behaviors[0].value };
    },
    click: (value, person = 'ou_asker') =>
      clicks({ event: { action: { value }, operator: { open_id: person } } }),
  };
}

scenario('only the asker’s click gets through, and only while its run lasts', async (bot) => {
  const handle = vi.fn();
  const { ask, click } = withButtons(bot, handle);
  const first = await ask();
  await click(first.value, 'ou_other');
  await first.turn.finish('Done');
  expect(first.turn.card).not.toHaveProperty('stopbutton');
  const second = await ask();
  await click(first.value);
  expect(handle).not.toHaveBeenCalled();
  await click(second.value);
  await click({ a: 'a button of the plugin’s own' }, 'ou_other');
  expect(handle).toHaveBeenCalledTimes(2);
  await second.turn.finish('Done');
});

scenario('OpenClaw’s word on a stop is shown only if the run goes on', async (bot) => {
  for (const stops of [true, false]) {
    let command;
    const { ask, click } = withButtons(bot, () => (command = bot.dispatch()).finish('Agent was aborted.'));
    const { turn, value } = await ask();
    if (stops) setTimeout(() => turn.endRun({ aborted: true }), 2000);
    await click(value);
    expect(command.texts).toEqual(stops ? [] : ['Agent was aborted.']);
    await turn.finish();
    expect(turn.card.progress).toContain(stops ? '⏹ 已停止' : '✅ 完成');
  }
});

scenario('the button costs no call', async (bot) => {
  const costs = [];
  for (const setting of ['off', 'on']) {
    const before = bot.feishu.calls.length;
    const { turn, value } = await withButtons(bot, vi.fn(), setting).ask();
    expect(value !== undefined).toBe(setting === 'on');
    await turn.finish('Done');
    costs.push(bot.feishu.calls.slice(before).filter(({ op }) => op !== 'token').length);
  }
  expect(costs[1]).toBe(costs[0]);
});

it.for([
  ['group:oc_1', {}, true],
  ['group:oc_1:sender:ou_asker', {}, true],
  ['group:oc_1:topic:om_1', {}, false],
  ['group:oc_1:topic:om_1:sender:ou_asker', {}, false],
  ['acp:binding:1', {}, false],
  ['group:oc_1', { broadcast: { oc_1: ['a', 'b'] } }, false],
])('whether a click reaches the session %s, with %j', ([end, cfg, reaches]) => {
  const params = { cfg, chatId: 'oc_1', sessionKey: `agent:main:feishu:${end}` };
  expect(clickReachesSession(params, 'ou_asker', true)).toBe(reaches);
});
