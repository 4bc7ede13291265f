// What the next load does with the replies and the cards that a gateway leaves.
import fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { STATE_FILE } from '../contract/dismissal';
import { formatOwedName, OWED_LIMITS, summarizeOwed } from '../contract/owed';
import { DATA_FOLDER } from '../contract/patch-report';
import { sleep } from '../feishu/refusals';
import { play } from '../testing/fake-clock';
import {
  countIn,
  kill,
  killAndRestart,
  openCardsIn,
  owedFolder,
  owedIn,
  reload,
  untilNothingIsOwed,
  withState,
} from '../testing/restarts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const PAGES = ['a', 'b', 'c'].map((letter) => letter.repeat(90));
const PAGED = { channels: { feishu: { textChunkLimit: 100 } } };
const SESSION = { sessionKey: 'agent:main:main' };

let logged;
beforeEach(() => {
  logged = [];
  vi.spyOn(console, 'error').mockImplementation((line) => logged.push(line));
});
afterEach(() => {
  vi.restoreAllMocks();
  expect(logged.join()).not.toContain('internal error');
});

const away = (bot, kind = 'drop', hits = () => true) =>
  (bot.feishu.fault = (call) => (hits(call) ? { kind } : undefined));
const back = (bot) => (bot.feishu.fault = () => undefined);
const owedText = (stateDir) =>
  owedIn(stateDir)
    .map((name) => fs.readFileSync(join(owedFolder(stateDir), name), 'utf8'))
    .join();
const withSession = (entry) => ({ getGlobalHookRunner: () => null, getSessionEntry: () => entry });

/** From now on no file can be made or grow. */
function fillDisk() {
  const { writeFileSync } = fs;
  return vi.spyOn(fs, 'writeFileSync').mockImplementation((file, data, options) => {
    if (data.length > 0 && options?.flag !== 'r+' && !/open-cards\.json$/.test(file))
      throw new Error('ENOSPC');
    writeFileSync(file, data, options);
  });
}

/** A turn whose card shows its first word, and whose answer meets an outage. */
async function turnIntoOutage(bot, ...finals) {
  const turn = bot.dispatch(SESSION).start();
  await turn.type('Half', 4, 2000);
  away(bot);
  await turn.finish(...finals);
  return turn;
}

describe.for(['plan', 'dispatcher'])('%s shape', (shape) => {
  const run = (script, options) =>
    withState({ shape, sdk: withSession({}), settings: { notifyAfter: 0 }, ...options }, (bot, stateDir) =>
      play(bot, () => script(bot, stateDir)),
    );

  describe.for([
    ['a crash', killAndRestart],
    ['a reload', reload],
  ])('after %s', ([, restart]) => {
    it('the answer arrives on its card, which is done, and then its media', () =>
      run(async (bot, stateDir) => {
        const turn = await turnIntoOutage(bot, { text: 'Half, and the rest', mediaUrls: ['a.png', 'b.png'] });
        restart(bot, stateDir);
        await sleep(MINUTE);
        back(bot);
        await sleep(20_000);
        expect(turn.texts).toEqual(['Half, and the rest', 'a.png', 'b.png']);
        expect(turn.messages[0].card).toMatchObject({
          streaming: false,
          elements: { progress: expect.stringContaining('✅') },
        });
        expect(turn.messages[0].history.map(({ text }) => text).join()).not.toContain('已中断');
        expect([owedIn(stateDir), openCardsIn(stateDir), countIn(stateDir, 'failures')]).toEqual([[], [], 0]);
      }));

    it('an image that came as a block arrives, and so does a second reply', () =>
      run(async (bot, stateDir) => {
        away(bot);
        const turn = bot.dispatch().start();
        await turn.deliver({ mediaUrl: 'chart.png' }, 'block');
        await turn.finish('First', 'Second');
        restart(bot, stateDir);
        back(bot);
        await untilNothingIsOwed(stateDir);
        expect(turn.texts).toEqual(['First\n\nSecond', 'chart.png']);
      }));

    for (const cardScope of [true, false]) {
      it.for(['drop', 'lose'])(
        `each page arrives once, whichever call was the last (cards: ${cardScope}, %s)`,
        async (kind) => {
          for (let calls = 0; calls < 9; calls++) {
            await run(
              async (bot, stateDir) => {
                away(bot, kind, () => bot.feishu.calls.length > calls);
                const turn = bot.dispatch().start();
                await turn.finish({ text: PAGES.join('\n\n'), mediaUrl: 'chart.png' });
                await sleep(5000);
                restart(bot, stateDir);
                await sleep(5000);
                restart(bot, stateDir);
                back(bot);
                await untilNothingIsOwed(stateDir);
                expect(turn.texts).toEqual([...PAGES, 'chart.png']);
                if (cardScope) expect(turn.card.progress).toContain('完成');
                expect(openCardsIn(stateDir)).toEqual([]);
              },
              { cfg: PAGED, switches: { cardScope } },
            );
          }
        },
      );
    }

    it('a card whose close alone keeps failing ends as done', () =>
      run(async (bot, stateDir) => {
        const turn = bot.dispatch().start();
        await turn.type('Answer', 6, 5000);
        await sleep(10_000);
        away(bot, 'drop', ({ op }) => /^(card|element)/.test(op));
        await turn.finish('Answer');
        await sleep(5 * MINUTE);
        restart(bot, stateDir);
        back(bot);
        await untilNothingIsOwed(stateDir);
        expect(turn.messages.filter(({ text }) => text.includes('Answer'))).toHaveLength(1);
        expect(turn.messages.map(({ text }) => text).join()).toContain('✅');
      }));

    it('a notice that waits behind the answer arrives too, also through two restarts at once', () =>
      run(async (bot, stateDir) => {
        const turn = await turnIntoOutage(bot, 'Half, and the rest', {
          text: 'Compacted',
          isStatusNotice: true,
        });
        restart(bot, stateDir);
        restart(bot, stateDir);
        back(bot);
        await sleep(HOUR);
        expect([turn.texts, turn.card.progress]).toEqual([
          ['Half, and the rest', 'Compacted'],
          expect.stringContaining('✅'),
        ]);
      }));

    it('a chat that has been muted since gets nothing', () => {
      const entry = {};
      return run(
        async (bot, stateDir) => {
          const turn = await turnIntoOutage(bot, { text: 'Half, and the rest', mediaUrl: 'chart.png' });
          restart(bot, stateDir);
          await sleep(MINUTE);
          entry.sendPolicy = 'deny';
          back(bot);
          await untilNothingIsOwed(stateDir);
          expect([turn.texts, turn.card.progress]).toEqual([['Half'], expect.stringContaining('已中断')]);
          expect([logged, countIn(stateDir, 'failures')]).toEqual([[expect.stringContaining('muted')], 1]);
        },
        { sdk: withSession(entry) },
      );
    });
  });

  it('pages that had arrived are not repeated, though Feishu has forgotten their uuids', () =>
    run(
      async (bot, stateDir) => {
        away(bot, 'drop', ({ body }) => JSON.stringify(body ?? {}).includes(PAGES[2]));
        const turn = bot.dispatch().start();
        await turn.finish(PAGES.join('\n\n'));
        kill(bot, stateDir);
        expect(owedText(stateDir)).not.toContain(PAGES[1]);
        await sleep(3 * HOUR);
        back(bot);
        reload(bot, stateDir);
        await untilNothingIsOwed(stateDir);
        expect([turn.texts, turn.card.progress]).toEqual([PAGES, expect.stringContaining('完成')]);
      },
      { cfg: PAGED },
    ));

  it('an answer outlasts hours of outage with no restart, and is then announced', () =>
    run(
      async (bot, stateDir) => {
        const turn = await turnIntoOutage(bot, 'Half, and the rest');
        await sleep(5 * HOUR);
        back(bot);
        await sleep(7 * MINUTE);
        expect(turn.texts).toEqual(['Half, and the rest', expect.stringContaining('见上方卡片')]);
        expect([owedIn(stateDir), countIn(stateDir, 'turns'), countIn(stateDir, 'failures')]).toEqual([
          [],
          1,
          0,
        ]);
      },
      { settings: {} },
    ));

  it('a rollback brings the next try forward, into the half minute for which it waits', () =>
    run(async (bot, stateDir) => {
      const turn = await turnIntoOutage(bot, 'Half, and the rest');
      await sleep(32 * MINUTE);
      back(bot);
      await sleep(MINUTE);
      expect(turn.texts).toEqual(['Half']);
      fs.writeFileSync(join(stateDir, DATA_FOLDER, STATE_FILE), JSON.stringify({ dismissed: Date.now() }));
      await sleep(30_000);
      expect(turn.texts).toEqual(['Half, and the rest']);
    }));

  it('an upload that keeps failing does not hold up the answer, and arrives later', () =>
    run(async (bot, stateDir) => {
      away(bot, 'drop', ({ body }) => JSON.stringify(body ?? {}).includes('chart.png'));
      const turn = bot.dispatch().start();
      await turn.deliver({ mediaUrl: 'chart.png' }, 'block');
      await turn.finish('Answer');
      await sleep(20_000);
      expect(turn.texts).toEqual(['Answer']);
      back(bot);
      await untilNothingIsOwed(stateDir);
      expect(turn.texts).toEqual(['Answer', 'chart.png']);
    }));

  it('an image that is slow to upload is not taken for a turn with no reply', () =>
    run(async (bot) => {
      bot.feishu.fault = ({ body }) =>
        JSON.stringify(body ?? {}).includes('chart.png')
          ? { kind: 'slow', ms: 10_000, before: true }
          : undefined;
      const turn = bot.dispatch().start();
      await turn.finish({ mediaUrl: 'chart.png' });
      expect(await turn.warnsOfNoReply()).toBe(false);
      expect(turn.texts).not.toContain('chart.png');
      await sleep(MINUTE);
      expect(turn.texts).toEqual(['chart.png']);
    }));

  it('text is on disk only while it is owed, masked, and for the bot’s account alone', () => {
    const token = 'gateway-token-0123456789abcdef';
    return run(
      async (bot, stateDir) => {
        await turnIntoOutage(bot, `Half of it is ${token}`);
        expect(summarizeOwed(owedIn(stateDir))).toMatchObject({ replies: 1, unsaved: 0 });
        expect(owedText(stateDir)).toContain('Half of it is');
        expect(owedText(stateDir)).not.toContain(token);
        const paths = ['', ...owedIn(stateDir)].map((name) => join(owedFolder(stateDir), name));
        expect(paths.map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
        back(bot);
        await sleep(20_000);
        expect(owedIn(stateDir)).toEqual([]);
      },
      { cfg: { gateway: { auth: { token } } } },
    );
  });

  it.for(['owed', ''])(
    'a delivery is not tried again once `feishu-patch/%s` is deleted, and its card closes',
    (name) =>
      run(async (bot, stateDir) => {
        const turn = await turnIntoOutage(bot, 'Half, and the rest');
        fs.rmSync(join(stateDir, 'feishu-patch', name), { recursive: true });
        back(bot);
        await sleep(HOUR);
        expect([turn.texts, owedIn(stateDir)]).toEqual([['Half'], []]);
        expect(turn.messages[0].card).toMatchObject({ streaming: false, summary: '⚠️ 已中断' });
      }),
  );

  describe('a reply that is lost is logged without its text, and counted', () => {
    const spoil = (stateDir, text) => fs.writeFileSync(join(owedFolder(stateDir), owedIn(stateDir)[0]), text);
    const crowd = (stateDir) => {
      const writer = { pid: process.ppid, startedAt: 1, load: 'ab' };
      const file = join(
        owedFolder(stateDir),
        formatOwedName({ since: 1, job: 'ab', index: 0, writer, extension: 'json' }),
      );
      fs.mkdirSync(owedFolder(stateDir));
      fs.writeFileSync(file, '');
      fs.truncateSync(file, OWED_LIMITS.bytes);
      return () => fs.rmSync(file);
    };
    const full = () => {
      const spy = fillDisk();
      return () => spy.mockRestore();
    };
    it.for([
      ['expired', '24 hours', { whileDown: () => sleep(25 * HOUR) }],
      [
        'unreadable',
        'cannot be read',
        { whileDown: (bot, stateDir) => spoil(stateDir, '{"version": 1, "it') },
      ],
      ['over the limit', 'in memory alone', { before: crowd }],
      ['on a full disk', 'in memory alone', { before: full }],
      ['refused for good', 'content check', { whileDown: (bot) => (bot.feishu.switches.audit = /the rest/) }],
    ])('%s', ([, cause, { before, whileDown }]) =>
      run(async (bot, stateDir) => {
        const turn = bot.dispatch().start();
        await turn.type('Half', 4, 2000);
        const undo = before?.(stateDir);
        away(bot);
        await turn.finish('Half, and the rest');
        undo?.();
        expect(summarizeOwed(owedIn(stateDir)).unsaved).toBe(before ? 1 : 0);
        kill(bot, stateDir);
        await whileDown?.(bot, stateDir);
        back(bot);
        reload(bot, stateDir);
        await untilNothingIsOwed(stateDir);
        expect(turn.messages).toMatchObject([{ card: { streaming: false, elements: { content: 'Half' } } }]);
        expect(turn.card.progress).toContain('⚠️');
        expect([logged.join(), countIn(stateDir, 'failures')]).toEqual([expect.stringContaining(cause), 1]);
        expect(logged.join()).not.toContain('Half');
      }),
    );

    it('but a later release’s file is kept for that release, until it expires', () =>
      run(async (bot, stateDir) => {
        await turnIntoOutage(bot, 'Half, and the rest');
        kill(bot, stateDir);
        spoil(stateDir, '{"version": 2}');
        back(bot);
        reload(bot, stateDir);
        await sleep(23 * HOUR);
        expect(owedText(stateDir)).toBe('{"version": 2}');
        await sleep(2 * HOUR);
        expect([owedIn(stateDir), countIn(stateDir, 'failures')]).toEqual([[], 1]);
      }));
  });

  it.for([
    ['resumes', 'zh', () => ({ abortedLastRun: false, updatedAt: Date.now() }), '↪ 重启后继续处理'],
    ['resumes', 'en', () => ({ startedAt: Date.now(), status: 'done' }), '↪ Continuing after a restart'],
    ['gives up', 'en', () => ({ status: 'failed' }), '⚠️ Interrupted'],
    ['never decides on', 'en', () => ({ abortedLastRun: true, updatedAt: Date.now() }), '⚠️ Interrupted'],
  ])('where OpenClaw %s a killed run, its card says so (%s)', ([, language, decide, status]) => {
    const entry = { status: 'running', startedAt: 1 };
    return run(
      async (bot, stateDir) => {
        const [turn, waiting] = [bot.dispatch(SESSION).start(), bot.dispatch(SESSION).start()];
        await turn.type('x'.repeat(60), 1, 3000);
        killAndRestart(bot, stateDir);
        await sleep(10_000);
        expect([turn, waiting].map(({ messages }) => messages[0].card.streaming)).toEqual([true, true]);
        Object.assign(entry, decide());
        await sleep(4 * MINUTE);
        expect(turn.messages[0].card).toMatchObject({
          streaming: false,
          summary: expect.stringContaining(status),
        });
        expect([waiting.card.progress, openCardsIn(stateDir)]).toEqual([expect.stringContaining('⚠️'), []]);
      },
      { sdk: withSession(entry), settings: { language } },
    );
  });

  it('the card of a waiting message that OpenClaw dispatches again says that its job goes on', () =>
    run(async (bot, stateDir) => {
      const message = { ...SESSION, replyToMessageId: 'om_waiting' };
      const [turn, waiting] = [bot.dispatch(SESSION).start(), bot.dispatch(message).start()];
      await sleep(5000);
      killAndRestart(bot, stateDir);
      await sleep(20_000);
      await bot.dispatch(message).start().finish('Answer');
      await sleep(5000);
      expect([turn.card.progress, waiting.card.progress]).toEqual([
        expect.stringContaining('已中断'),
        expect.stringContaining('继续处理'),
      ]);
    }));

  it('a card that finishes on a full disk stays done after a restart', () =>
    run(async (bot, stateDir) => {
      const turn = bot.dispatch().start();
      await turn.type('Half', 4, 2000);
      const full = fillDisk();
      await turn.finish('Half, and the rest');
      full.mockRestore();
      await sleep(72 * HOUR);
      killAndRestart(bot, stateDir);
      await sleep(MINUTE);
      expect([turn.card.progress, logged]).toEqual([expect.stringContaining('✅'), []]);
    }));

  it('a killed turn is counted, with all but its last few calls', () =>
    run(async (bot, stateDir) => {
      await bot.dispatch().start().type('x'.repeat(100), 1, 4000);
      kill(bot, stateDir);
      const { length } = bot.feishu.calls;
      expect(length).toBeGreaterThan(50);
      expect(countIn(stateDir, 'calls')).toBeGreaterThanOrEqual(length - 5);
      expect(countIn(stateDir, 'calls')).toBeLessThanOrEqual(length);
      expect(countIn(stateDir, 'turns')).toBe(1);
    }));
});
