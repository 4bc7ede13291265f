// Counts tool calls: each once, however many lanes report it, and a wrapped one as the tool inside.
import { closePassage } from './speech';
import { failureLine } from './tool-failure';
import { toolUse, type ToolUse } from './tools';
import { addEntry, callsOf, replaceEntry, type Call, type EventOf, type Turn } from './turn';

const KEPT_IDS = 256;
const KEPT_WRAPPERS = 20;

const counted = (turn: Turn, call: Call, at: number): Turn => ({
  ...addEntry(turn, call),
  clock: at,
  callCount: turn.callCount + 1,
});

const uncounted = (turn: Turn, call: Call): Turn => ({
  ...turn,
  entries: turn.entries.filter((entry) => entry !== call),
  callCount: turn.callCount - 1,
});

function begin(turn: Turn, { role, name, target }: ToolUse, at: number, id?: string): Turn {
  const call: Call = { kind: 'call', id, name, target, at };
  const base: Turn = { ...closePassage(turn), activity: 'tool' };
  if (role === 'work') return counted(base, call, at);
  return role === 'wrapper' ? { ...base, wrappers: [...base.wrappers.slice(1 - KEPT_WRAPPERS), call] } : base;
}

export function onToolStart(turn: Turn, { id, name, args }: EventOf<'tool-start'>, at: number): Turn {
  const use = toolUse(name, args, turn.secrets);
  if (id !== undefined && turn.recentIds.includes(id))
    return args === undefined ? turn : refine(turn, id, use);
  // A summary that came just ahead of the first structured event told of the same call.
  const twin = turn.callsAreSummaries ? callsOf(turn).at(-1) : undefined;
  return {
    ...begin(twin ? uncounted(turn, twin) : turn, use, at, id),
    recentIds: id === undefined ? turn.recentIds : [...turn.recentIds.slice(1 - KEPT_IDS), id],
    callsAreSummaries: false,
  };
}

/** The first report of a call may lack its arguments, which say what it really is. */
function refine(turn: Turn, id: string, use: ToolUse): Turn {
  const { name, target } = use;
  const wrapper = turn.wrappers.find((call) => call.id === id);
  if (wrapper) return begin(withoutWrapper(turn, id), use, wrapper.at, id);
  const call = callsOf(turn).find((call) => call.id === id);
  if (call?.target !== '') return turn;
  return use.role === 'work'
    ? replaceEntry(turn, call, { ...call, name, target })
    : begin(uncounted(turn, call), use, call.at, id);
}

const withoutWrapper = (turn: Turn, id?: string): Turn => ({
  ...turn,
  wrappers: turn.wrappers.filter((wrapper) => wrapper.id !== id),
});

export function onToolSummary(turn: Turn, { name, args }: EventOf<'tool-summary'>, at: number): Turn {
  if (turn.recentIds.length + turn.callCount > 0 && !turn.callsAreSummaries) return turn;
  return { ...begin(turn, toolUse(name, args, turn.secrets), at), callsAreSummaries: true };
}

export function onToolEnd(before: Turn, event: EventOf<'tool-end'>, at: number): Turn {
  const { id, name } = event;
  let turn = id !== undefined && name ? onToolStart(before, { type: 'tool-start', id, name }, at) : before;
  const wrapper = turn.wrappers.find((call) => call.id === id);
  if (wrapper)
    turn = event.failed ? counted(withoutWrapper(turn, id), wrapper, at) : withoutWrapper(turn, id);
  const call = callsOf(turn).find((call) =>
    id === undefined ? call.name.split('.')[0] === name && call.endedAt === undefined : call.id === id,
  );
  if (!call) return turn;
  // Each lane knows part of the story: one the exit code, another the output.
  const exitCode = event.exitCode || call.failure?.exitCode;
  const failure =
    event.failed || exitCode || call.failure
      ? { exitCode, line: call.failure?.line || failureLine(event.result, turn.secrets) }
      : undefined;
  return {
    ...replaceEntry(turn, call, {
      ...call,
      endedAt: call.endedAt ?? at,
      failure,
    }),
    clock: call.endedAt === undefined ? at : turn.clock,
    failedCount: turn.failedCount + Number(failure !== undefined && !call.failure),
  };
}
