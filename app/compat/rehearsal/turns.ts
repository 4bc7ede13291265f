// The four turns of a rehearsal, and what the chat must show after each.
import { ELEMENT_IDS, OUTCOME_ICONS } from '../../../patches/card/contract/card-parts';
import type { Call, Fault } from '../../../patches/stand-in/protocol';
import { exec, read, type Step } from '../../../patches/stand-in/script';
import type { Seen } from '../../../patches/stand-in/view';
import type { CONTROL_STEPS, StepId } from './protocol';

export interface RehearsedTurn {
  steps: Step[];
  /** Given this turn's calls so far, the last of which is the one to decide on. */
  fault?: (calls: Call[]) => Fault | undefined;
  /** Each expectation, and whether it is met. */
  expect: (messages: Seen[], calls: Call[]) => Record<string, boolean>;
}

const ANSWER = 'The notes hold two tasks, and the system is ready.';
const PARAGRAPHS = Array.from(
  { length: 300 },
  (_, i) => `第${i + 1}号门店：${'库存已经核对，账实相符。'.repeat(4)}`,
);
const shown = (message: Seen | undefined, part: keyof typeof ELEMENT_IDS) =>
  message?.card?.elements[ELEMENT_IDS[part]] ?? '';
const isClosed = ({ card }: Seen) => !card?.streaming;
const isWrite = ({ body }: Call) => 'sequence' in body;

/** The unpatched plugin also sends one card with the answer. The status line is what only ours has. */
const oneFinishedCard = (messages: Seen[]) => ({
  'exactly one message': messages.length === 1,
  'the answer alone in the card': shown(messages[0], 'content') === ANSWER,
  "the patch's status line, saying done": shown(messages[0], 'status').includes(OUTCOME_ICONS.done),
  'no card left streaming': messages.every(isClosed),
});

export const TURNS: Record<Exclude<StepId, 'load'>, RehearsedTurn> = {
  plain: { steps: [{ text: ANSWER }], expect: oneFinishedCard },
  tools: {
    steps: [
      { text: 'I will read the notes first.', tools: [read('notes.txt')] },
      { tools: [exec('uptime')] },
      { text: ANSWER },
    ],
    expect: (messages) => ({
      ...oneFinishedCard(messages),
      'a count of two tools': shown(messages[0], 'status').includes(' 2 '),
      'both tools in the panel': /^(?=.*notes)(?=.*uptime)/s.test(shown(messages[0], 'panel')),
    }),
  },
  long: {
    steps: [{ text: PARAGRAPHS.join('\n\n') }],
    expect: (messages) => ({
      'numbered pages':
        messages.length > 1 && messages.every(({ text }, i) => text.includes(`${i + 1}/${messages.length}`)),
      'every paragraph once and in order':
        messages.flatMap(({ text }) => text.match(/^第\d+号.*/gm) ?? []).join() === PARAGRAPHS.join(),
      'no card left streaming': messages.every(isClosed),
    }),
  },
  rejected: {
    steps: [{ text: ANSWER }],
    // The first write is rate-limited, and every later one that holds the answer is refused for good.
    fault(calls) {
      const [call] = calls.slice(-1);
      if (!call || !isWrite(call)) return undefined;
      if (call === calls.find(isWrite)) return { kind: 'refuse', code: 99991400 };
      return JSON.stringify(call.body).includes(ANSWER) ? { kind: 'refuse', code: 200220 } : undefined;
    },
    expect: (messages, calls) => ({
      'a refused write': calls.some(({ code }) => code === 200220),
      'the answer whole and once': messages.filter(({ text }) => text.includes(ANSWER)).length === 1,
      'no card left streaming': messages.every(isClosed),
    }),
  },
};

const answered: RehearsedTurn['expect'] = (messages) => ({
  'the answer in the chat': messages.some(({ text }) => text.includes(ANSWER)),
});

/** The same turns for the unpatched plugin, which may answer in any form. */
export const CONTROL_TURNS: Record<Exclude<keyof typeof CONTROL_STEPS, 'load'>, RehearsedTurn> = {
  plain: { ...TURNS.plain, expect: answered },
  tools: { ...TURNS.tools, expect: answered },
};
