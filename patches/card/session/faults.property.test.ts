// Random orders of events against random faults of Feishu's, on a fake clock. FPM_RUNS asks for a longer search.
import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Bot } from '../testing/bot';
import { occurrences, play } from '../testing/fake-clock';
import { killAndRestart, openCardsIn, owedIn, withState } from '../testing/restarts';
import { sleep } from '../feishu/refusals';

const numRuns = Number(process.env.FPM_RUNS ?? 300);
const refuse = (...codes) =>
  fc.record({ kind: fc.constant('refuse'), code: fc.constantFrom(...codes), spent: fc.boolean() });
const passing = (...codes) =>
  fc.oneof(
    refuse(...codes),
    fc.constantFrom(
      { kind: 'lose' },
      { kind: 'drop' },
      { kind: 'refuse', code: 2200, status: 502, landed: true },
    ),
    fc.record({ kind: fc.constant('slow'), ms: fc.nat(14_000), before: fc.boolean() }),
  );
const PERMANENT = [10002, 200860, 230022, 300121, 300309, 200740, 99991672];

const MINUTE = 60_000;

// The jitter of a backoff would keep a failing run from being repeated.
beforeEach(() => void vi.spyOn(Math, 'random').mockReturnValue(0.5));
afterEach(() => void vi.restoreAllMocks());

/** Feishu as a whole is away, from a moment before or after the answer begins. */
const outage = fc.record({
  afterMs: fc.oneof(fc.nat(1000), fc.nat(6000)),
  ms: fc.oneof(fc.nat(MINUTE), fc.nat(20 * MINUTE)),
  fault: fc.constantFrom(
    { kind: 'drop' },
    { kind: 'lose' },
    { kind: 'refuse', code: undefined, status: 503 },
  ),
});

function isDown({ afterMs, ms }, from) {
  const sinceMs = Date.now() - from - afterMs;
  return sinceMs >= 0 && sinceMs < ms;
}

const world = fc.record({
  shape: fc.constantFrom('plan', 'dispatcher'),
  group: fc.boolean(),
  latencyMs: fc.constantFrom(0, 150, 900),
  switches: fc.record({
    errorStatus: fc.constantFrom(200, 400),
    reopen: fc.boolean(),
    timeoutHitsAnyWrite: fc.boolean(),
    rejectedWriteIsSpent: fc.boolean(),
    atomicBatch: fc.boolean(),
    recall: fc.boolean(),
    batchCloses: fc.boolean(),
    unreadySends: fc.constantFrom(0, 0, 1, 3),
    repeatsCardSend: fc.boolean(),
  }),
  outage: fc.option(outage, { freq: 2, nil: undefined }),
  /** One for each call to CardKit, in order. */
  cardFaults: fc.array(
    fc.oneof(fc.constant(undefined), passing(300120, 200810, 99991400), refuse(...PERMANENT)),
    {
      maxLength: 30,
      size: 'max',
    },
  ),
  /** What CardKit answers once those are used up. */
  thenRefuses: fc.option(fc.constantFrom(...PERMANENT, 300120), { freq: 2, nil: undefined }),
  /** The messaging API falters too, but does take a message in the end. */
  messageFaults: fc.array(fc.option(passing(230020, 99991400), { nil: undefined }), { maxLength: 4 }),
});

const STEPS = ['say', 'tool', 'failed-tool', 'reason', 'draft', 'idle', 'expire', 'revoke', 'summary'];
const turn = fc.record({
  steps: fc.array(fc.tuple(fc.constantFrom(...STEPS), fc.constantFrom(0, 0, 300, 3000, 30_000, 700_000)), {
    maxLength: 10,
  }),
  paragraphs: fc.constantFrom(1, 1, 2, 7),
  delivery: fc.constantFrom('final', 'final', 'blocks', 'both'),
  after: fc.subarray(['repeat', 'error', 'partial', 'second']),
});

async function playTurn(bot, dispatch, { steps, delivery, after }, answer, onAnswer) {
  const actions = {
    say: () => dispatch.type('One moment'),
    tool: () => dispatch.tool('read', { path: 'a.md' })(),
    'failed-tool': () => dispatch.tool('exec', { command: 'make' })({ isError: true, result: 'No rule' }),
    reason: () => dispatch.on('onReasoningStream', { text: 'Hmm' }),
    draft: () => dispatch.type(answer.slice(0, 8), 4, 600),
    idle: () => void dispatch.idle(),
    expire: () => bot.feishu.expireWindows(),
    revoke: () => bot.feishu.revokeTokens(),
    summary: () => void dispatch.deliver({ text: '📖 Read: from a.md' }, 'tool'),
    repeat: () => void dispatch.deliver({ text: answer }),
    error: () => void dispatch.deliver({ text: '[error]', isError: true }),
    partial: () => dispatch.partial('late'),
    second: () => void dispatch.deliver({ text: '[second]' }),
  };
  for (const [step, ms] of steps) {
    await actions[step]();
    await sleep(ms);
  }
  onAnswer?.();
  await dispatch.type(answer, 90, 400);
  if (delivery !== 'final')
    for (const text of answer.split('\n\n')) await dispatch.deliver({ text }, 'block');
  dispatch.endRun();
  if (delivery !== 'blocks') void dispatch.deliver({ text: answer });
  for (const step of after) await actions[step]();
  await dispatch.idle();
}

it('the answer arrives whole and once, and nothing is left behind', { timeout: 600 * numRuns }, async () => {
  const rejections = [];
  const onRejection = (reason) => rejections.push(reason);
  process.on('unhandledRejection', onRejection);
  const property = fc.asyncProperty(world, turn, async (given, script) => {
    const bot = new Bot({ ...given, cfg: { channels: { feishu: { textChunkLimit: 200 } } } });
    const [cardFaults, messageFaults] = [[...given.cardFaults], [...given.messageFaults]];
    const always = given.thenRefuses && { kind: 'refuse', code: given.thenRefuses };
    let answeredAt = Infinity;
    bot.feishu.fault = ({ op }) => {
      if (given.outage && isDown(given.outage, answeredAt)) return given.outage.fault;
      if (!/^(card|element)/.test(op)) return messageFaults.shift();
      return cardFaults.length > 0 ? cardFaults.shift() : always;
    };
    const parts = Array.from(
      { length: script.paragraphs },
      (_, n) => `[answer, part ${n}: ${'.'.repeat(60)}]`,
    );
    const dispatch = bot.dispatch({ group: given.group });
    await play(bot, async () => {
      await playTurn(bot, dispatch.start(), script, parts.join('\n\n'), () => (answeredAt = Date.now()));
      // What is owed is tried for half an hour.
      await sleep(35 * MINUTE);
      expect(vi.getTimerCount()).toBe(0);
    });

    // Feishu's last word on a card was a refusal: we could neither change nor close it.
    const isStuck = ({ id }) => {
      const cardId = bot.feishu.messages.find((message) => message.id === id).card?.id;
      const writes = bot.feishu.calls.filter(({ ids }) => ids[0] === cardId);
      return writes.some(({ code }) => code !== 0) && writes.at(-1).code !== 0;
    };
    const read = (messages) => messages.map(({ card, text }) => card?.elements.content ?? text).join('\n');
    const seen = read(dispatch.messages);
    const extras = ['error', 'second']
      .filter((name) => script.after.includes(name))
      .map((name) => `[${name}]`);
    expect(dispatch.errors).toEqual([]);
    for (const part of [...parts, ...extras]) {
      expect(seen).toContain(part);
      expect(occurrences(read(dispatch.messages.filter((message) => !isStuck(message))), part)).toBeLessThan(
        2,
      );
    }
    const places = parts.map((part) => seen.lastIndexOf(part));
    expect(places).toEqual(places.toSorted((a, b) => a - b));
    const streaming = dispatch.messages.filter(({ card }) => card?.streaming);
    expect(streaming.filter((message) => !isStuck(message)).map(({ text }) => text)).toEqual([]);
  });
  await fc
    .assert(property, { seed: 20261, numRuns })
    .finally(() => process.off('unhandledRejection', onRejection));
  expect(rejections).toEqual([]);
});

it(
  'a gateway that is killed at any moment leaves no card streaming, and its answer arrives once',
  { timeout: 300 * numRuns },
  async () => {
    const property = fc.asyncProperty(
      world,
      turn,
      outage,
      fc.nat(12_000),
      (given, script, away, killAfterMs) =>
        withState(
          {
            ...given,
            switches: { ...given.switches, batchCloses: true },
            cfg: { channels: { feishu: { textChunkLimit: 200 } } },
          },
          async (bot, stateDir) => {
            const parts = Array.from(
              { length: script.paragraphs },
              (_, n) => `[part ${n}: ${'.'.repeat(70)}]`,
            );
            const dispatch = bot.dispatch({ group: given.group });
            const shown = () => dispatch.texts.join('\n');
            let isOver = false;
            let due;
            await play(bot, async () => {
              await new Promise(
                (answering) =>
                  void playTurn(bot, dispatch.start(), script, parts.join('\n\n'), answering).then(
                    () => (isOver = true),
                  ),
              );
              const answeredAt = Date.now();
              bot.feishu.fault = () => (isDown(away, answeredAt) ? away.fault : undefined);
              await sleep(killAfterMs);
              killAndRestart(bot, stateDir);
              due = parts.filter((part) => isOver || shown().includes(part));
              await sleep(3 * 60 * MINUTE);
              bot.plugin.listeners.clear();
            });
            for (const part of due) expect(shown()).toContain(part);
            for (const part of parts) expect(occurrences(shown(), part)).toBeLessThan(2);
            expect(dispatch.messages.filter(({ card }) => card?.streaming)).toEqual([]);
            expect([openCardsIn(stateDir), owedIn(stateDir)]).toEqual([[], []]);
            const isDone = dispatch.messages.some(({ card }) =>
              /完成.*📄/.test(card?.elements.progress ?? ''),
            );
            if (isDone && script.delivery === 'final') expect(dispatch.texts.join()).toContain(parts.at(-1));
          },
        ),
    );
    await fc.assert(property, { seed: 20262, numRuns: Math.ceil(numRuns / 5) });
  },
);
