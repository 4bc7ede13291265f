// One scripted response as the server-sent events of each of OpenAI's two streaming APIs.
import { randomUUID } from 'node:crypto';
import type { Step } from '../../patches/stand-in/script';

export type ModelApi = 'openai-completions' | 'openai-responses';

/** Yields a text piece by piece, at the step's pace. */
export type Pace = (text: string | undefined) => AsyncIterable<string>;
export type Events = AsyncGenerator<object | string>;

const newId = (prefix: string) => `${prefix}_${randomUUID().slice(0, 8)}`;

export async function* completionEvents(step: Step, pace: Pace): Events {
  const head = { id: newId('chatcmpl'), object: 'chat.completion.chunk', created: 0, model: 'scripted' };
  const chunk = (delta: object, finish: string | null = null) => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason: finish }],
  });
  yield chunk({ role: 'assistant' });
  for await (const piece of pace(step.reasoning)) yield chunk({ reasoning_content: piece });
  for await (const piece of pace(step.text)) yield chunk({ content: piece });
  for (const [index, { name, args }] of (step.tools ?? []).entries()) {
    const call = { name, arguments: JSON.stringify(args) };
    yield chunk({ tool_calls: [{ index, id: newId('call'), type: 'function', function: call }] });
  }
  const usage = { prompt_tokens: 10, completion_tokens: 10, total_tokens: 20 };
  yield { ...chunk({}, step.tools ? 'tool_calls' : 'stop'), usage };
  yield '[DONE]';
}

interface OutputItem {
  /** The item before any of it has streamed, and what it gains by the end. */
  empty: { id: string; type: string; [field: string]: unknown };
  filled: object;
  part?: { event: string; part: object };
  deltaEvent: string;
  deltas: AsyncIterable<string> | string[];
}

function* outputItems({ reasoning, text, tools }: Step, pace: Pace): Generator<OutputItem> {
  if (reasoning) {
    yield {
      empty: { id: newId('rs'), type: 'reasoning', summary: [] },
      filled: { summary: [{ type: 'summary_text', text: reasoning }] },
      part: { event: 'reasoning_summary_part', part: { type: 'summary_text', text: '' } },
      deltaEvent: 'reasoning_summary_text',
      deltas: pace(reasoning),
    };
  }
  if (text) {
    const phase = tools ? 'commentary' : 'final_answer';
    yield {
      empty: { id: newId('msg'), type: 'message', role: 'assistant', phase, content: [] },
      filled: { content: [{ type: 'output_text', text, annotations: [] }] },
      part: { event: 'content_part', part: { type: 'output_text', text: '', annotations: [] } },
      deltaEvent: 'output_text',
      deltas: pace(text),
    };
  }
  for (const { name, args } of tools ?? []) {
    yield {
      empty: { id: newId('fc'), type: 'function_call', call_id: newId('call'), name, arguments: '' },
      filled: { arguments: JSON.stringify(args) },
      deltaEvent: 'function_call_arguments',
      deltas: [JSON.stringify(args)],
    };
  }
}

export async function* responseEvents(step: Step, pace: Pace): Events {
  const head = { id: newId('resp'), model: 'scripted' };
  const output: object[] = [];
  yield { type: 'response.created', response: { ...head, status: 'in_progress', output: [] } };
  for (const { empty, filled, part, deltaEvent, deltas } of outputItems(step, pace)) {
    const at = { output_index: output.length, item_id: empty.id, content_index: 0, summary_index: 0 };
    yield { type: 'response.output_item.added', ...at, item: empty };
    if (part) yield { type: `response.${part.event}.added`, ...at, part: part.part };
    for await (const delta of deltas) yield { type: `response.${deltaEvent}.delta`, ...at, delta };
    const item = { ...empty, ...filled, status: 'completed' };
    output.push(item);
    yield { type: 'response.output_item.done', ...at, item };
  }
  const usage = { input_tokens: 10, output_tokens: 10, total_tokens: 20 };
  yield { type: 'response.completed', response: { ...head, status: 'completed', output, usage } };
}
