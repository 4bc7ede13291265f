// Plays OpenClaw's part in one turn: the callbacks and events that a gateway sends, in its order.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ReplyParams } from '../../../patches/card/contract/host-types';
import type { Step, ToolCall } from '../../../patches/stand-in/script';
import type { Callbacks, Dispatching, Plugin } from './plugin';

const PAUSE_MS = 150;

/** What the factory returns: a built dispatcher before 2026.9, and the parts for one since. */
type FactoryResult = Partial<Dispatching> & {
  dispatcherOptions?: object;
  delivery?: Callbacks;
  ensureNoVisibleReplyFallback?: (reason: string) => Promise<unknown>;
};

function assemble(created: FactoryResult, { createQueue }: Plugin, pending: unknown[]): Dispatching {
  const { dispatcher, markDispatchIdle, dispatcherOptions, delivery, replyOptions } = created;
  if (replyOptions && dispatcher && markDispatchIdle) return { dispatcher, replyOptions, markDispatchIdle };
  if (!replyOptions || !dispatcherOptions || !delivery?.deliver) {
    throw new Error(
      `The plugin's dispatcher has a shape that the patch does not know: { ${Object.keys(created).join(', ')} }`,
    );
  }
  const built = createQueue({
    ...dispatcherOptions,
    onError: delivery.onError,
    async deliver(payload: object, info: object) {
      const result = (await delivery.deliver?.(payload, info)) as
        { finalization?: Promise<object> } | undefined;
      // A streaming card is final only once the dispatcher is idle, so this must not hold the dispatcher up.
      const settled = Promise.resolve(result?.finalization).then(
        (final) => delivery.onDelivered?.(payload, info, { ...result, ...final }),
        (error: unknown) => console.error(String(error)),
      );
      pending.push(settled);
    },
  });
  return { ...built, replyOptions: { ...built.replyOptions, ...replyOptions } };
}

/** Resolves when a gateway would log the dispatch as complete. The last step's text is the answer. */
export async function playReply(plugin: Plugin, params: ReplyParams, steps: Step[]): Promise<void> {
  const created = (plugin.createDispatcher(params) ?? {}) as FactoryResult;
  const pending: unknown[] = [];
  const reply = assemble(created, plugin, pending);
  const { dispatcher, replyOptions: on } = reply;
  const runId = `run-${params.chatId}`;
  const emit = (stream: string, data: object) => plugin.emit({ runId, stream, data });

  async function callTool({ name, args }: ToolCall, toolCallId: string) {
    const item = { itemId: `tool:${toolCallId}`, kind: 'tool', title: name, name, toolCallId };
    emit('tool', { phase: 'start', name, toolCallId, args });
    await on.onItemEvent?.({ ...item, phase: 'start', status: 'running' });
    await on.onToolStart?.({ phase: 'start', name, toolCallId, args });
    await sleep(PAUSE_MS);
    const result = { content: [{ type: 'text', text: 'ok' }] };
    emit('tool', { phase: 'result', name, toolCallId, isError: false, result });
    await on.onItemEvent?.({ ...item, phase: 'end', status: 'completed' });
  }

  await on.onReplyStart?.();
  plugin.startRun(on, runId);
  emit('lifecycle', { phase: 'start' });
  for (const [index, { text, tools = [] }] of steps.entries()) {
    await on.onAssistantMessageStart?.();
    for (const draft of text ? [text.slice(0, text.length / 2), text] : []) {
      await on.onPartialReply?.({ text: draft });
      await sleep(PAUSE_MS);
    }
    for (const [nth, tool] of tools.entries()) await callTool(tool, `call_${index}_${nth}`);
  }
  emit('lifecycle', { phase: 'end' });
  dispatcher.sendFinalReply({ text: steps.at(-1)?.text });
  dispatcher.markComplete();
  await dispatcher.waitForIdle();
  reply.markDispatchIdle();
  await Promise.all(pending);
  // It sends an apology if it believes that the user saw no reply, which the checks would then find.
  await created.ensureNoVisibleReplyFallback?.('rehearsal');
}
