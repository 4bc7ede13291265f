// A seeded office day: plain, queued and handed-over jobs overlap while Feishu goes away and the gateway restarts.
import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { sleep } from '../feishu/refusals';
import { occurrences, play } from '../testing/fake-clock';
import { enqueue, handOver, resume, SESSION_SDK } from '../testing/jobs';
import { killAndRestart, owedIn, reload, withState } from '../testing/restarts';

const numRuns = Math.ceil(Number(process.env.FPM_RUNS ?? 300) / 3);
const MINUTE = 60_000;

// The jitter of a backoff would keep a failing run from being repeated.
beforeEach(() => void vi.spyOn(Math, 'random').mockReturnValue(0.5));
afterEach(() => void vi.restoreAllMocks());

const day = fc.record({
  shape: fc.constantFrom('plan', 'dispatcher'),
  latencyMs: fc.constantFrom(0, 150, 900),
  jobs: fc.array(
    fc.record({
      kind: fc.constantFrom('plain', 'queued', 'handed-over'),
      session: fc.constantFrom('agent:main:main', 'agent:main:other'),
      atMs: fc.nat(10_000),
      workMs: fc.nat(8000),
      paragraphs: fc.constantFrom(1, 1, 5),
    }),
    { minLength: 2, maxLength: 5 },
  ),
  outage: fc.record({
    atMs: fc.nat(25_000),
    ms: fc.oneof(fc.nat(MINUTE), fc.nat(20 * MINUTE)),
    fault: fc.constantFrom(
      { kind: 'drop' },
      { kind: 'lose' },
      { kind: 'refuse', code: undefined, status: 503 },
    ),
  }),
  restart: fc.option(fc.record({ atMs: fc.nat(2 * MINUTE), isKill: fc.boolean() }), { nil: undefined }),
});

/** The gateway, as far as jobs go: a session runs one thing at a time, and a kill ends what was under way. */
function gatewayFor(bot) {
  const sessions = new Map();
  const latestQueued = new Map();
  const gateway = { kills: 0, play: playJob };

  function inTurn(session, work) {
    sessions.set(session, (sessions.get(session) ?? Promise.resolve()).then(work));
    return sessions.get(session);
  }

  /** OpenClaw tries a message of its own again, unless it has arrived. */
  async function send(turn, text) {
    const fails = () =>
      bot.send(turn.chatId, { text }).then(
        () => false,
        () => true,
      );
    while ((await fails()) && !turn.texts.includes(text)) await sleep(MINUTE);
  }

  /** Resolves to the chat, and to whether OpenClaw counts the answer as delivered. */
  async function playJob({ kind, session, atMs, workMs }, answer) {
    await sleep(atMs);
    let isDelivered = false;
    const deliverSince = (kills, deliver) => async () => {
      if (gateway.kills !== kills) return;
      await deliver();
      isDelivered = gateway.kills === kills;
    };
    if (kind === 'queued') {
      const { kills } = gateway;
      const queued = await enqueue(bot, session);
      latestQueued.set(session, queued.turn);
      const deliver = deliverSince(kills, () => send(queued.turn, answer));
      await inTurn(session, () => queued.run(latestQueued.get(session), () => sleep(workMs), deliver));
      return { turn: queued.turn, isDelivered };
    }
    let turn, tasks;
    await inTurn(session, async () => {
      turn = bot.dispatch({ sessionKey: session }).start();
      const deliver = deliverSince(gateway.kills, () => turn.finish(answer));
      if (kind === 'handed-over') return void (tasks = await handOver(turn, ['North', 'South']));
      turn.tool('read')();
      await sleep(workMs);
      await deliver();
    });
    if (tasks) {
      await sleep(workMs);
      for (const id of tasks) bot.emit(id, 'lifecycle', { phase: 'end' });
      // OpenClaw's record of background tasks outlasts a restart.
      await inTurn(session, () =>
        resume(bot, tasks, () => deliverSince(gateway.kills, () => send(turn, answer))(), session),
      );
    }
    return { turn, isDelivered };
  }

  return gateway;
}

it(
  'each answer arrives once, in its own chat, and no card is left open',
  { timeout: 1500 * numRuns },
  async () => {
    const cfg = { channels: { feishu: { textChunkLimit: 200 } } };
    let delivered = 0;
    const property = fc.asyncProperty(day, ({ jobs, outage, restart, ...options }) =>
      withState({ ...options, cfg, sdk: SESSION_SDK }, async (bot, stateDir) => {
        const answers = jobs.map(({ paragraphs }, job) =>
          Array.from({ length: paragraphs }, (_, part) => `[job ${job}, part ${part}: ${'.'.repeat(60)}]`),
        );
        let results;
        await play(bot, async () => {
          const downAt = Date.now() + outage.atMs;
          bot.feishu.fault = () =>
            Date.now() >= downAt && Date.now() < downAt + outage.ms ? outage.fault : undefined;
          const gateway = gatewayFor(bot);
          if (restart) {
            setTimeout(() => {
              gateway.kills += Number(restart.isKill);
              (restart.isKill ? killAndRestart : reload)(bot, stateDir);
            }, restart.atMs);
          }
          results = await Promise.all(jobs.map((job, n) => gateway.play(job, answers[n].join('\n\n'))));
          // Long enough for a killed payload's jobs to time out, which in this process live on.
          await sleep(5 * 60 * MINUTE);
        });

        for (const [n, { turn, isDelivered }] of results.entries()) {
          const seen = turn.texts.join('\n');
          const counts = answers[n].map((part) => occurrences(seen, part));
          expect(counts).toEqual(counts.map((count) => (isDelivered ? 1 : Math.min(count, 1))));
          expect(occurrences(seen, '[job')).toBe(occurrences(seen, `[job ${n},`));
          expect(turn.messages.filter(({ card }) => card?.streaming).map(({ text }) => text)).toEqual([]);
          delivered += Number(isDelivered);
        }
        expect(owedIn(stateDir)).toEqual([]);
      }),
    );
    await fc.assert(property, { seed: 20263, numRuns });
    expect(delivered).toBeGreaterThan(2 * numRuns);
  },
);
