// Turns that several tests and the benchmark play. Their tools are real, and run in the rig's workspace.
import { exec, read } from '../../patches/stand-in/script';
import type { ModelStep } from './model';

/** A round trip to Feishu, where timing matters. */
export const FEISHU_LATENCY_MS = 150;

export const WORKSPACE_FILES = { 'notes.txt': 'Order paper.\nBook the meeting room.\n' };

/** A Chinese report of 22 characters or so a line, in paragraphs of four. */
export const report = (lines: number): string =>
  Array.from(
    { length: lines },
    (_, i) => `第${i + 1}号门店的库存已经核对，账实相符无误。${i % 4 === 3 ? '\n\n' : ''}`,
  )
    .join('')
    .trim();

const twelveTools = Array.from({ length: 12 }, (_, i) => ({
  text: i % 3 === 0 ? `Moving on to part ${i / 3 + 1} of the checklist.` : undefined,
  // OpenClaw stops an agent that repeats one call, so no two are alike.
  tools: [
    i % 2 === 0 ? { name: 'read', args: { path: 'notes.txt', limit: 10 + i } } : exec(`echo item-${i}`),
  ],
}));

export const scenarios = {
  plain: [{ text: 'The office opens at nine and closes at six, Monday to Friday. It is shut on holidays.' }],
  reasoned: [
    { reasoning: 'The handbook covers this, so no tool is needed.', text: 'Leave is booked in the HR app.' },
  ],
  tools3: [
    { text: 'I will read the notes first.', tools: [read('notes.txt')] },
    { text: 'Next comes a short command.', tools: [exec('echo ready')] },
    { text: 'Last, I count the lines.', tools: [exec('sleep 1; wc -l notes.txt')] },
    { text: 'The notes hold two tasks, and the system is ready.' },
  ],
  tools12: [...twelveTools, { text: 'Every one of the twelve checks passed.' }],
  silent3: [
    { tools: [read('notes.txt')] },
    { tools: [exec('echo ready')] },
    { tools: [exec('wc -l notes.txt')] },
    { text: 'Three checks ran, and all is well.' },
  ],
  parallel: [
    { text: 'These two can run together.', tools: [exec('sleep 1; echo slow'), read('notes.txt')] },
    { text: 'Both of them came back.' },
  ],
  fail: [
    { text: 'Looking for the budget.', tools: [read('budget.txt')] },
    { text: 'Trying the export instead.', tools: [exec('echo no such report >&2; exit 3')] },
    { text: 'Neither the file nor the export is there.' },
  ],
  modelError: [{ text: 'I will read the notes first.', tools: [read('notes.txt')] }, { httpError: 400 }],
  noReply: [{ tools: [read('notes.txt')] }, { text: 'NO_REPLY' }],
  /** Three seconds of thought before each response, then 50 characters a second. */
  everyday: [
    { thinkMs: 3000, tools: [read('notes.txt')] },
    { thinkMs: 3000, tools: [exec('sleep 2; wc -l notes.txt')] },
    { thinkMs: 3000, text: report(50), chunkChars: 2, chunkMs: 40 },
  ],
  /** 300 characters a second, and an answer that still fits one card. */
  fast: [{ thinkMs: 200, text: report(150), chunkChars: 12, chunkMs: 40 }],
} satisfies Record<string, ModelStep[]>;

export const answerOf = (steps: readonly ModelStep[]): string => steps.at(-1)?.text ?? '';
