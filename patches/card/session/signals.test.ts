// A host that has changed under the payload. e2e/gateway takes each signal out of a real one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sleep } from '../feishu/refusals';
import { Bot } from '../testing/bot';
import { play, scenario } from '../testing/fake-clock';
import { withState } from '../testing/restarts';
import { Wrapper } from './wrap';

const SESSION = 'agent:main:main';
const sdk = { getGlobalHookRunner: () => null, getSessionEntry: () => undefined };
const patchReportIn = (stateDir) =>
  JSON.parse(readFileSync(join(stateDir, 'feishu-patch', 'alive.json'), 'utf8'));
const spawn = (turn) =>
  turn.tool('sessions_spawn', { label: 'Count' })({ result: { details: { runId: 'child' } } });

/** A turn on a host that calls none of `gone`. */
function begin(bot, ...gone) {
  const turn = bot.dispatch({ sessionKey: SESSION });
  for (const name of gone) turn.options[name] = undefined;
  turn.on('onModelSelected', { model: 'scripted' });
  bot.emit('stranger', 'lifecycle', { phase: 'start' }, SESSION);
  bot.emit(turn.runId, 'lifecycle', { phase: 'start' }, SESSION);
  bot.emit('elsewhere', 'lifecycle', { phase: 'start' }, 'agent:main:other');
  turn.on('onAgentRunStart', turn.runId);
  turn.on('onAssistantMessageStart');
  return turn;
}

describe('a background task gets its card', () => {
  for (const [how, start] of Object.entries({
    'where the run’s id comes by the later callback': (bot) => {
      const turn = bot.dispatch();
      turn.on('onPreparedAgentRunStart', { runId: turn.runId, transcriptStart: null });
      return turn;
    },
    'where only the bus has the run’s id': (bot) => begin(bot, 'onAgentRunStart'),
  })) {
    scenario(
      how,
      async (bot) => {
        const turn = start(bot);
        spawn(turn);
        await turn.finish('Started');
        bot.emit('child', 'lifecycle', { phase: 'end' });
        await sleep(2000);
        expect(turn.messages.map(({ card }) => card.title)).toContain('🧾 后台任务 · Count');
      },
      { sdk },
    );
  }
});

scenario(
  'the bus stands in for callbacks that never come',
  async (bot) => {
    const turn = begin(bot, 'onToolStart', 'onPlanUpdate', 'onCompactionStart');
    bot.emit(turn.runId, 'item', { kind: 'preamble', itemId: 'p', progressText: 'Looking.' });
    turn.tool('exec', { command: 'make' })();
    bot.emit(turn.runId, 'plan', { steps: [{ step: 'Build', status: 'in_progress' }] });
    bot.emit(turn.runId, 'compaction', { phase: 'start' });
    await sleep(2000);
    expect(turn.card.progress).toMatch(/▸ Build[^]*正在压缩上下文/);
    await turn.finish('Built');
    expect(turn.card.detailspanel_body).toMatch(/- make[^]*💬 Looking\./);
  },
  { sdk },
);

scenario('a call that its callback gives no id still gets its outcome from the bus', async (bot) => {
  const turn = bot.dispatch().start();
  const call = { name: 'exec', toolCallId: 'c1', args: { command: 'make' } };
  bot.emit(turn.runId, 'tool', { ...call, phase: 'start' });
  bot.emit(turn.runId, 'tool', { ...call, phase: 'result', isError: true, result: 'No rule' });
  turn.on('onToolStart', { ...call, phase: 'start', toolCallId: undefined });
  await turn.finish('Done');
  expect(turn.card.detailspanel_body).toMatch(/1 个工具[^]*✗ make — No rule/);
});

it('records what was due and never came, until it comes; a stopped or muted turn proves nothing', () =>
  withState({ sdk }, (bot, stateDir) =>
    play(bot, async () => {
      const missingAfter = async (gone, end) => {
        const turn = begin(bot, ...gone);
        turn.tool('read')();
        await end(turn);
        return patchReportIn(stateDir).missing;
      };
      const answer = (turn) => turn.finish('Answer');
      const stop = (turn) => (turn.endRun({ aborted: true }), turn.idle());
      expect(await missingAfter(['onToolStart'], stop)).toBeUndefined();
      expect(await missingAfter(['onToolStart'], (turn) => turn.finish())).toBeUndefined();
      expect(await missingAfter(['onToolStart'], answer)).toEqual(['onToolStart']);
      expect(await missingAfter([], answer)).toBeUndefined();
      expect(await missingAfter(['onToolStart'], answer)).toBeUndefined();
    }),
  ));

describe('a plugin with other delivery functions', () => {
  function botWith(stateDir, change) {
    const bot = new Bot({ stateDir });
    const { seam } = bot.plugin;
    const stock = seam.createFeishuReplyDispatcher;
    seam.createFeishuReplyDispatcher = (params) => {
      const made = stock(params);
      return { ...made, delivery: change(made.delivery) };
    };
    return Object.assign(bot, { wrapper: new Wrapper(seam, sdk) });
  }
  const prepared = ({ deliver }) => ({ deliverPrepared: ({ payload }, info) => deliver(payload, info) });

  it('has its prepared replies taken onto the card', () =>
    withState({}, (_, stateDir) => {
      const bot = botWith(stateDir, (delivery) => ({ ...delivery, ...prepared(delivery) }));
      return play(bot, async () => {
        const turn = bot.dispatch().start();
        await turn.hooks.deliverPrepared({ payload: { text: 'Answer' } }, { kind: 'final' });
        await turn.finish();
        expect(turn.messages).toMatchObject([{ card: { elements: { content: 'Answer' } } }]);
      });
    }));

  it.for([
    ['one that we do not know', (delivery) => ({ ...delivery, deliverWithProviderMessageSending() {} })],
    ['OpenClaw’s own sending', (delivery) => ({ ...delivery, durable: { to: 'oc_1' } })],
    ['none for a plain reply', prepared],
  ])('is left alone where it has %s', ([, change]) =>
    withState({}, async (_, stateDir) => {
      const turn = botWith(stateDir, change).dispatch();
      expect(turn.options.onItemEvent).toBeUndefined();
      expect(patchReportIn(stateDir).lastSkip.reason).toBe('unknown-delivery');
    }),
  );
});
