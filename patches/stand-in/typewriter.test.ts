import { expect, it } from 'vitest';
import { cardOf, markdown, testApp } from './test-app';
import { measureTyping } from './typewriter';

const ANSWER = 'ABCDEFGH';
const setText = (content: string) => ({
  action: 'partial_update_element',
  params: { element_id: 'content', partial_element: { content } },
});

/** The model writes the whole answer at time 0. The typewriter takes 100 ms for each character. */
async function measure(print_strategy: string, script) {
  const app = testApp();
  const streaming_config = {
    print_frequency_ms: { default: 100 },
    print_step: { default: 1 },
    print_strategy,
  };
  const card = await app.open({
    ...cardOf(markdown('content', '')),
    config: { streaming_mode: true, streaming_config },
  });
  await script(card, app.pass);
  const [message] = app.feishu.visible();
  return measureTyping(message, app.feishu.calls, ANSWER, Array(ANSWER.length).fill(0));
}

const twoWrites = (gapMs: number) => async (card, pass) => {
  await card.stream('ABCDE');
  pass(gapMs);
  await card.stream(ANSWER);
};

it('with `fast`, a write shows the rest of the last one at once', async () => {
  expect(await measure('fast', twoWrites(300))).toMatchObject({ writes: 2, earlyWrites: 1, lagMs: 600 });
});

it('with `delay`, the rest is typed first', async () => {
  expect(await measure('delay', twoWrites(300))).toMatchObject({ earlyWrites: 1, lagMs: 800, stillMs: 100 });
});

it('the text stands still from its last character to the next', async () => {
  expect(await measure('fast', twoWrites(2000))).toMatchObject({
    earlyWrites: 0,
    stillMs: 1600,
    lagMs: 2300,
  });
});

it('a batch is not typed', async () => {
  expect(await measure('fast', (card) => card.batch(setText(ANSWER)))).toMatchObject({ lagMs: 0 });
});

it('the answer is found in an element with no id, as on the last card of Lark’s plugin', async () => {
  const data = JSON.stringify(cardOf({ tag: 'markdown', content: ANSWER }));
  const replace = (card) => card.write('PUT', '', { card: { type: 'card_json', data } });
  expect(await measure('fast', replace)).toMatchObject({ lagMs: 0 });
});

it('text that never comes trails without end', async () => {
  expect(await measure('fast', (card) => card.stream('ABC'))).toMatchObject({ lagMs: Infinity });
});
