// Who is notified at the end of a turn, and what a turn costs.
import { describe, expect, it } from 'vitest';
import { sleep } from '../feishu/refusals';
import { play, refusals } from '../testing/fake-clock';
import { killAndRestart, withState } from '../testing/restarts';

const READY = '回复已完成，见上方卡片';
const at = (id) => `<at user_id="${id}"></at>`;

const sdk = {
  getGlobalHookRunner: () => null,
  resolveCommandAuthorization: () => ({ isAuthorizedSender: true }),
};

describe.for(['plan', 'dispatcher'])('%s shape', (shape) => {
  const given = (settings, script, options = {}) =>
    withState({ shape, settings, sdk, ...options }, (bot, stateDir) =>
      play(bot, () => script(bot, stateDir)),
    );

  /** What follows the card in the chat. */
  async function after(bot, seconds, finals, params = {}) {
    const turn = bot.people.say('Build it', params).turn.start();
    turn.tool('exec', { command: 'make' })();
    await sleep(seconds * 1000);
    await turn.finish(...finals);
    return turn.messages.slice(1);
  }
  const texts = async (...args) => (await after(...args)).map(({ text }) => text);

  describe('the finish notice', () => {
    it('follows a long turn only, and in a group mentions the asker in the same thread', () =>
      given({}, async (bot) => {
        expect(await texts(bot, 50, ['Built'])).toEqual([]);
        expect(await texts(bot, 600, ['Built', 'And tested'])).toEqual([READY]);
        expect(await after(bot, 600, ['Built'], { group: true, replyInThread: true })).toMatchObject([
          { text: `${at('ou_user')} ${READY}`, threadId: expect.any(String) },
        ]);
      }));

    it('mentions whom the answer mentions, outside code, whatever `notifyAfter` is', () =>
      given({ notifyAfter: 0, language: 'en' }, async (bot) => {
        bot.feishu.people.add('ou_li').add('li@corp.cn');
        expect(await texts(bot, 600, ['Write `<at id=ou_li></at>`'])).toEqual([]);
        expect(await texts(bot, 1, ['<at id=ou_li></at> <at id=ou_user></at>'], { group: true })).toEqual([
          `${at('ou_li')} ${at('ou_user')} The reply is ready, in the card above`,
        ]);
        expect(await after(bot, 1, ['Ask <at email=li@corp.cn></at>'])).toMatchObject([
          { type: 'interactive', text: expect.stringContaining('<at email=li@corp.cn>') },
        ]);
      }));

    it('is left out after a page, media, a normal message or silence', () =>
      given(
        {},
        async (bot) => {
          expect(await after(bot, 90, [`${'a'.repeat(90)}\n\n${'b'.repeat(90)}`])).toHaveLength(1);
          expect(await texts(bot, 90, [{ text: 'Built', mediaUrl: 'a.png' }])).toEqual(['a.png']);
          expect(await texts(bot, 90, [])).toEqual([]);
          bot.feishu.scopes.withdraw('cardkit:card:write');
          expect(await texts(bot, 90, ['Built'])).toEqual([]);
        },
        { cfg: { channels: { feishu: { textChunkLimit: 100 } } } },
      ));

    it('does not call a failed turn ready', () =>
      given({}, async (bot) => {
        const turn = bot.dispatch().start();
        await sleep(90_000);
        turn.on('onAgentRunTerminalOutcome', 'failed');
        await turn.deliver({ text: 'The model is away', isError: true });
        await turn.idle();
        expect(turn.texts).toEqual(['The model is away', '⚠️ 未完成']);
      }));

    it('outlasts an outage, and comes once', () =>
      given({}, async (bot) => {
        const until = Date.now() + 600_000;
        bot.feishu.fault = (call) =>
          call.body.msg_type === 'text' && call.at < until ? { kind: 'lose' } : undefined;
        await after(bot, 90, ['Built']);
        await sleep(600_000);
        expect(bot.feishu.visible().map(({ type }) => type)).toEqual(['interactive', 'text']);
      }));
  });

  describe('the cost of the everyday turn, less its two calls for the typing reaction', () => {
    const ANSWER = '第10号门店的库存已经核对，账实相符无误。'.repeat(51).slice(-1065);
    async function everyday(bot) {
      const turn = bot.dispatch().start();
      for (const [name, ms] of [
        ['read', 150],
        ['exec', 2000],
      ]) {
        await sleep(3000);
        const end = turn.tool(name, { path: 'notes.txt' });
        await sleep(ms);
        end();
      }
      await sleep(3000);
      await turn.type(ANSWER, 2, 40);
      await turn.finish(ANSWER);
      expect(turn.texts).toEqual([ANSWER]);
      return turn;
    }

    it('live: at most 20 calls', () =>
      given({}, async (bot) => {
        await everyday(bot);
        expect(bot.feishu.calls.length).toBeLessThanOrEqual(20);
      }));

    it('economy: at most 6 calls, with progress shown and no half-written answer', () =>
      given({ pace: 'economy' }, async (bot) => {
        const { history } = (await everyday(bot)).messages[0];
        expect(bot.feishu.calls.length).toBeLessThanOrEqual(6);
        expect(new Set(history.map(({ elements }) => elements.content))).toEqual(new Set(['', ANSWER]));
        expect(history[1]).toMatchObject({ streaming: true, text: expect.stringContaining('2 个工具') });
      }));
  });

  describe('the Stop button', () => {
    async function withButton(bot) {
      const turn = bot.people.say('Build it').turn.start();
      await sleep(1000);
      expect(turn.card).toHaveProperty('stopbutton');
      return turn;
    }

    it('goes with the closing write, even if its response is lost', () =>
      given({ stopButton: 'on' }, async (bot) => {
        const turn = await withButton(bot);
        const faults = [{ kind: 'lose' }];
        bot.feishu.fault = () => faults.shift();
        await turn.finish('Answer');
        expect(Object.keys(turn.card)).toEqual(['content', 'progress', 'note']);
        expect([turn.texts, refusals(bot)]).toEqual([['Answer'], [undefined, 300313]]);
      }));

    it('goes from an interrupted card', () =>
      given({ stopButton: 'on' }, async (bot, stateDir) => {
        const turn = await withButton(bot);
        killAndRestart(bot, stateDir);
        await sleep(1000);
        expect(turn.card).not.toHaveProperty('stopbutton');
      }));
  });
});
