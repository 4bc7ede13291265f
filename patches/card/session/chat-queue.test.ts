// Which message goes on to OpenClaw when. e2e/gateway has the same on a real gateway, for waits of seconds.
import { expect, vi } from 'vitest';
import { sleep } from '../feishu/refusals';
import { scenario as anyScenario } from '../testing/fake-clock';
import { SESSION_SDK } from '../testing/jobs';

const scenario = (name, script) => anyScenario(name, script, { sdk: SESSION_SDK });
const GROUP = { group: true, chatId: 'oc_office', sessionKey: 'office' };
const lifecycleOf = (abortSignal?) => ({
  ...Object.fromEntries(
    ['onAdopted', 'onAbandoned', 'onDeferred', 'onDeferredHeartbeat'].map((name) => [name, vi.fn()]),
  ),
  abortSignal,
});

async function say(bot, sender, text, options = {}) {
  const message = bot.people.say(text, { ...GROUP, sender, ...options });
  await sleep(10);
  return message;
}

async function working(bot) {
  const { turn } = await say(bot, 'ou_li', 'Count the stock');
  turn.start().tool('exec');
  await sleep(2000);
  return turn;
}

const heard = (...messages) => messages.map((message) => message.heard !== undefined);

scenario('another person waits out a job of over five minutes, and is told of their answer', async (bot) => {
  const first = await working(bot);
  const lifecycle = lifecycleOf();
  const second = await say(bot, 'ou_wang', 'Me too', { lifecycle });
  await sleep(20 * 60_000);
  expect([heard(second), first.messages[1].card.summary]).toEqual([[false], '⏳ 排队中…']);
  expect(lifecycle.onDeferredHeartbeat.mock.calls.length).toBeGreaterThan(15);
  await first.finish('First');
  await sleep(10);
  await second.turn.start().finish('Second');
  expect(first.texts.map((text) => /ou_\w+/.exec(text)?.[0] ?? text)).toEqual([
    'First',
    'Second',
    'ou_li',
    'ou_wang',
  ]);
});

scenario('as in the plugin, another session waits five minutes at most', async (bot) => {
  const first = await working(bot);
  const second = await say(bot, 'ou_wang', 'Me too', { sessionKey: 'another topic' });
  await sleep(280_000);
  expect(heard(second)).toEqual([false]);
  await sleep(40_000);
  expect(heard(second)).toEqual([true]);
  await Promise.all([first.finish('First'), second.turn.start().finish('Second')]);
});

scenario('one who waits for a long job does not keep another topic waiting', async (bot) => {
  const first = await working(bot);
  const second = await say(bot, 'ou_wang', 'Me too');
  await sleep(20 * 60_000);
  await (await say(bot, 'ou_wang', '/stop', { sessionKey: 'another topic' })).turn.idle();
  const third = await say(bot, 'ou_zhao', 'Elsewhere', { sessionKey: 'another topic' });
  expect(heard(second, third)).toEqual([false, true]);
  await Promise.all([first.finish('First'), third.turn.finish('Third')]);
  await sleep(10);
  expect(heard(second)).toEqual([true]);
  await second.turn.finish('Second');
});

scenario('a message whose run never starts blocks its chat for five minutes', async (bot) => {
  const hung = await say(bot, 'ou_li', 'Count');
  hung.turn.typing();
  const next = await say(bot, 'ou_li', 'Hello?');
  await sleep(320_000);
  expect(heard(next)).toEqual([true]);
  await Promise.all([hung.turn.idle(), next.turn.idle()]);
});

scenario(
  'after a rollback, those who wait lose their cards, and keep their order and their answers',
  async (bot) => {
    const first = await working(bot);
    const [second, third] = [await say(bot, 'ou_wang', 'Me too'), await say(bot, 'ou_zhao', 'And me')];
    await sleep(2000);
    bot.wrapper.store.isDismissed = () => true;
    await first.finish('First');
    await sleep(2000);
    const fourth = await say(bot, 'ou_sun', 'Me last');
    for (const [index, { turn }] of [second, third, fourth].entries()) {
      await sleep(2000);
      expect(heard(second, third, fourth).filter(Boolean)).toHaveLength(index + 1);
      turn.start().tool('exec', { command: 'private' });
      await turn.finish(`Answer ${index}`);
    }
    expect(first.messages.slice(1).map(({ type, text }) => `${type} ${text}`)).toEqual(
      [0, 1, 2].map((n) => `post Answer ${n}`),
    );
  },
);

scenario('a fault of ours lets the message through', async (bot) => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  bot.plugin.seam.isAbortRequestText = () => JSON.parse('');
  const message = await say(bot, 'ou_li', 'Hello');
  expect([heard(message), log.mock.calls.length]).toEqual([[true], 1]);
  log.mockRestore();
  await message.turn.start().finish('Hello');
});

scenario('the asker passes others, but not a command of their own', async (bot) => {
  const first = await working(bot);
  const other = await say(bot, 'ou_wang', 'Me too');
  const correction = await say(bot, 'ou_li', 'Only the north');
  await correction.turn.idle();
  const [command, later] = [await say(bot, 'ou_li', '/new'), await say(bot, 'ou_li', 'Next job')];
  expect(heard(other, correction, command, later)).toEqual([false, true, false, false]);
  await first.finish('First');
  for (const [index, message] of [other, command, later].entries()) {
    await sleep(10);
    expect(heard(other, command, later).filter(Boolean)).toHaveLength(index + 1);
    await message.turn.finish('Done');
  }
});

scenario(
  'one person’s waiting messages go one by one, each once OpenClaw has placed the last',
  async (bot) => {
    const first = await working(bot);
    const waiting = [await say(bot, 'ou_wang', 'Me too'), await say(bot, 'ou_wang', 'In the south')];
    await first.finish('First');
    await sleep(2000);
    expect(heard(...waiting)).toEqual([true, false]);
    waiting[0].turn.start();
    await sleep(10);
    expect(heard(...waiting)).toEqual([true, true]);
    await Promise.all([waiting[1].turn.idle(), waiting[0].turn.finish('Second')]);
  },
);

scenario('a follow-up waits for its job to start, with no card of its own', async (bot) => {
  const [first, second] = [await say(bot, 'ou_li', 'Count'), await say(bot, 'ou_li', 'the stock')];
  await sleep(5000);
  expect([heard(first, second), first.turn.messages]).toEqual([[true, false], []]);
  first.turn.start();
  await sleep(10);
  expect(heard(second)).toEqual([true]);
  await Promise.all([second.turn.idle(), first.turn.finish('Done')]);
});

scenario('someone who is steered in all the same becomes an asker', async (bot) => {
  const first = await working(bot);
  const steered = await say(bot, 'ou_wang', '/status', { lifecycle: lifecycleOf() });
  steered.lifecycle.onDeferred();
  steered.lifecycle.onAdopted();
  await steered.turn.idle();
  const next = await say(bot, 'ou_wang', 'And the south');
  expect(heard(next)).toEqual([true]);
  await next.turn.idle();
  await sleep(70_000);
  await first.finish('Done');
  expect(first.texts.at(-1).match(/ou_\w+/g)).toEqual(['ou_li', 'ou_wang']);
});

scenario(
  'a waiting message comes again after the channel stops, but not after its sender’s /stop',
  async (bot) => {
    const first = await working(bot);
    const channel = new AbortController();
    const [kept, stopped] = [lifecycleOf(channel.signal), lifecycleOf()];
    const waiting = [
      await say(bot, 'ou_wang', 'Me too', { lifecycle: kept }),
      await say(bot, 'ou_zhao', 'And me', { lifecycle: stopped }),
    ];
    await sleep(2000);
    await (await say(bot, 'ou_zhao', '/stop')).turn.idle();
    channel.abort();
    await sleep(2000);
    const fates = [kept, stopped].map(({ onAbandoned, onAdopted }) =>
      [onAbandoned, onAdopted].map(({ mock }) => mock.calls.length),
    );
    expect(fates).toEqual([
      [1, 0],
      [0, 1],
    ]);
    await first.finish('First');
    expect(heard(...waiting)).toEqual([false, false]);
    expect(first.messages.map(({ card }) => card.summary)).toEqual([
      'First',
      expect.stringContaining('⏹ 已停止'),
    ]);
  },
);

scenario('where the patch steps aside, the queue is the plugin’s', async (bot) => {
  const release = vi.spyOn(bot.wrapper.inbound.pluginQueue, 'release');
  const { turn } = await say(bot, 'ou_li', 'Hello', { cfg: { channels: { feishu: { renderMode: 'raw' } } } });
  expect(release).not.toHaveBeenCalled();
  await turn.finish('Hello');
  await (await working(bot)).finish('Done');
  expect(release).toHaveBeenCalledOnce();
});
