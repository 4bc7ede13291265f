// Models that write at different speeds and in different rhythms, and what the reader sees of their answers.
import { measureTyping, type Typing } from '../../stand-in/typewriter';
import { sleep } from '../feishu/refusals';
import type { Bot } from './bot';

/** The size of a model's `n`th piece of text, and the pause after it. */
export type Rhythm = (n: number) => { chars: number; ms: number };

export interface Model {
  answer: string;
  rhythm: Rhythm;
}

const repeated = (sentence: (n: number) => string) => (chars: number) => {
  let text = '';
  for (let n = 1; text.length < chars; n++) text += sentence(n) + (n % 4 === 0 ? '\n\n' : '');
  return text.slice(0, chars).trim();
};
export const chinese = repeated((n) => `第${n}号仓库的货物已经清点，数量没有出入。`);
export const english = repeated((n) => `Store ${n} counted its goods and found no loss${n % 4 ? '. ' : '.'}`);

export const every =
  (ms: number, chars: number): Rhythm =>
  () => ({ chars, ms });

/** Each answer takes about 20 seconds, but for the short and the long one. */
export const MODELS = {
  'Chinese, 10 a second': { answer: chinese(200), rhythm: every(200, 2) },
  'Chinese, 25 a second': { answer: chinese(500), rhythm: every(80, 2) },
  'Chinese, 50 a second': { answer: chinese(1000), rhythm: every(40, 2) },
  'Chinese, 50 a second, for 2 s': { answer: chinese(100), rhythm: every(40, 2) },
  'Chinese, 50 a second, for 150 s': { answer: chinese(7500), rhythm: every(40, 2) },
  'English, 100 a second': { answer: english(2000), rhythm: every(40, 4) },
  'English, 300 a second': { answer: english(6000), rhythm: every(40, 12) },
  'English, 1,000 a second': { answer: english(20_000), rhythm: every(40, 40) },
  'Chinese, 40 at once every 0.8 s': { answer: chinese(1000), rhythm: every(800, 40) },
  'English, 600 at once every 5 s': { answer: english(3000), rhythm: every(5000, 600) },
  'English, 200 a second with 4 s stalls': {
    answer: english(2000),
    rhythm: (n) => ({ chars: 8, ms: n % 80 === 79 ? 4000 : 40 }),
  },
} satisfies Record<string, Model>;

/** Plays a turn without tools, on a bot that has no other. */
export async function playAnswer(bot: Bot, { answer, rhythm }: Model): Promise<Typing> {
  const turn = bot.dispatch().start();
  await sleep(2000);
  turn.on('onAssistantMessageStart');
  const emittedAt: number[] = [];
  for (let n = 0; emittedAt.length < answer.length; n++) {
    const { chars, ms } = rhythm(n);
    const text = answer.slice(0, emittedAt.length + chars);
    while (emittedAt.length < text.length) emittedAt.push(Date.now());
    turn.partial(text);
    if (text !== answer) await sleep(ms);
  }
  await turn.finish(answer);
  const [message] = turn.messages;
  if (message?.card?.elements.content !== answer) throw new Error('The card does not hold the answer.');
  return measureTyping(message, bot.feishu.calls, answer, emittedAt);
}
