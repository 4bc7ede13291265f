// Turns in which it is hard to tell what the answer is. The differential test plays each, patched and unpatched.
import { read, spawn } from '../../patches/stand-in/script';
import type { ChatOptions } from '../rig/chat';
import type { ModelStep } from '../rig/model';

export interface HardTurn {
  steps: ModelStep[];
  chat?: ChatOptions;
  /** What our card's content must hold, whatever the unpatched chat has. */
  keeps?: string;
  /** What our chat must not end with, in any part. */
  drops?: RegExp;
  /** The panel's notes, where all that is said before calls belongs there and not in the answer. */
  asides?: string[];
  /** What our chat may end with only if the unpatched one does. */
  secrets?: string[];
}

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join('\n');

const LIST = lines(40, (n) => `- Store${n} has counted its stock`);
const CODE = [
  'The same again.',
  `\`\`\`python\n${lines(60, (n) => `    total${n} = count(${n})${n % 9 === 8 ? '\n' : ''}`)}\n\`\`\``,
  '1. Then run\n   ```sh\n   ls -l\n\n   pwd\n   ```',
  'The same again.',
  `${'unbreakable '.repeat(130)}end.`,
].join('\n\n');
const OVERFLOW = 'This model’s maximum context length is 8192 tokens: context_length_exceeded';
const tools = [read('notes.txt')];

export const BACKGROUND_TASK = 'Count the stock';

export const HARD_TURNS: Record<string, HardTurn> = {
  'an answer, a call, then silence': {
    steps: [{ text: LIST, chunkChars: 400, tools }, { text: 'NO_REPLY' }],
    keeps: LIST,
  },
  'an answer, a call, then a short word': {
    steps: [{ text: LIST, chunkChars: 400, tools }, { text: 'Saved.' }],
    keeps: `${LIST}\n\nSaved.`,
  },
  'a short answer, a call, then silence in a group': {
    chat: { group: true },
    steps: [{ text: 'Forty boxes.', tools }, { text: 'NO_REPLY' }],
  },
  'compaction after an overflow': {
    steps: [{ tools }, { httpError: 400, errorMessage: OVERFLOW }, { text: 'Compacted, and answered.' }],
  },
  'a stream that breaks, and a retry that begins with a call': {
    steps: [{ text: 'Half of a doomed reply', breaksOff: true }, { tools }, { text: 'Second try.' }],
    drops: /doomed[^]*Second try|Second try[^]*doomed/,
  },
  'block streaming': {
    chat: { account: 'blocks' },
    steps: [{ text: CODE, chunkChars: 700 }],
    keeps: CODE,
  },
  'control tokens around words': {
    steps: [
      { text: '[[reply_to_current]] Looking. NO_REPLY', chunkChars: 7, tools },
      { text: 'Found it.\nHEARTBEAT_OK', chunkChars: 7 },
    ],
    drops: /reply_to|NO_|HEA/,
  },
  'a token in bold': { steps: [{ tools }, { text: '**NO_REPLY**', chunkChars: 3 }], drops: /NO_|\*\*N/ },
  'a hand-over to a background task': {
    steps: [
      { tools: [spawn(BACKGROUND_TASK, 'Stocktake')] },
      { tools: [{ name: 'sessions_yield', args: {} }] },
    ],
    drops: /⚠️/,
  },
};
