// OpenClaw's side of jobs that outlast their dispatch, in the order in which 2026.9.6 and 2026.7.35 were seen to act.
import type { ReplyPayload } from '../contract/host-types';
import type { Fields } from '../contract/values';
import { sleep } from '../feishu/refusals';
import type { Bot, Dispatch } from './bot';

export const SESSION = 'agent:main:main';
export const SESSION_SDK = { getGlobalHookRunner: () => null, getSessionEntry: () => undefined };
export const CONTINUING = 'I’m continuing this work and will send the result when it is ready.';

const call = (callback: unknown): unknown => (callback as () => unknown)();

export interface Queued {
  turn: Dispatch;
  /** Calls one of the lifecycle's functions. */
  signal(name: 'onAdopted' | 'onAbandoned'): void;
  /** Its turn comes, with the callbacks of `via`. `work` is the run, and `finish` ends the turn. */
  run(via: Dispatch, work: () => Promise<void>, finish: () => Promise<unknown>): Promise<void>;
}

/** A message that OpenClaw puts in the session's queue. Its dispatch ends at once. */
export async function enqueue(bot: Bot, sessionKey = SESSION): Promise<Queued> {
  const nothing = () => undefined;
  const stock = { onDeferred: nothing, onAdopted: nothing, onAbandoned: nothing };
  const { turn, lifecycle } = bot.people.say('Me too', { sessionKey, lifecycle: stock });
  await sleep(0);
  call(lifecycle.onDeferred);
  turn.typing();
  await turn.idle();
  return {
    turn,
    signal: (name) => void call(lifecycle[name]),
    async run(via, work, finish) {
      const [{ begin }] = turn.options.queuedDeliveryCorrelations as [Fields];
      const end = call(begin);
      call(lifecycle.onAdopted);
      await sleep(200);
      bot.emit(turn.runId, 'lifecycle', { phase: 'start' }, sessionKey);
      via.on('onAgentRunStart', turn.runId);
      await work();
      turn.endRun({ phase: 'finishing' });
      turn.endRun();
      await finish();
      call(end);
    },
  };
}

/** The agent starts a task for each label, and ends its run to wait for them. Resolves to their run ids. */
export async function handOver(
  turn: Dispatch,
  labels: string[],
  said: string | null = CONTINUING,
): Promise<string[]> {
  const ids = labels.map((label) => `${turn.runId}.${label}.`);
  for (const [index, label] of labels.entries())
    turn.tool('sessions_spawn', { label })({ result: { details: { runId: ids[index] } } });
  turn.tool('sessions_yield')();
  await sleep(1000);
  turn.endRun({ yielded: true });
  if (said !== null) await turn.deliver({ text: said });
  await turn.idle();
  return ids;
}

/** OpenClaw starts the agent again for these tasks. It makes one call, and then `deliver` sends what it says. */
export async function resume(
  bot: Bot,
  tasks: string[],
  deliver: () => Promise<unknown>,
  sessionKey = SESSION,
): Promise<void> {
  const emit = (stream: string, data: Fields) =>
    bot.emit(`announce:${tasks.join()}`, stream, data, sessionKey);
  const tool = { name: 'exec', toolCallId: `sum-${tasks.join()}`, args: { command: 'sum' } };
  await sleep(500);
  emit('lifecycle', { phase: 'start' });
  emit('tool', { ...tool, phase: 'start' });
  await sleep(2000);
  emit('tool', { ...tool, phase: 'result' });
  emit('lifecycle', { phase: 'finishing' });
  await deliver();
  emit('lifecycle', { phase: 'end' });
}

export const sending =
  (bot: Bot, { chatId }: Dispatch, reply: string | ReplyPayload) =>
  (): Promise<unknown> =>
    bot.send(chatId, typeof reply === 'string' ? { text: reply } : reply);
