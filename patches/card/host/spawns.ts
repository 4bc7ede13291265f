// Notices the background runs that a run starts. A child's first events can come before its id is known.
import type { AgentEvent } from '../contract/host-types';
import { fields, filled, parseJson, type Fields } from '../contract/values';
import { canonicalName } from '../model/tool-catalog';
import { hasFailed, readToolEnd, readToolStart } from './events';

const KEPT_STRANGERS = 200;

const isSpawn = (call: { name?: string } | undefined) => canonicalName(call?.name ?? '') === 'sessions_spawn';

export interface Spawned {
  runId: string;
  sessionKey?: string;
  label?: string;
  agentId?: string;
}

function readSpawn(args: unknown, result: unknown): Spawned | undefined {
  // The Claude CLI back end gives a result's content with nothing around it.
  const { details, content = result } = fields(result);
  const text = filled(result) ?? filled(fields(Array.isArray(content) ? content[0] : undefined).text);
  const child = fields(fields(details).runId ? details : parseJson(text ?? ''));
  const runId = filled(child.runId);
  if (!runId || hasFailed(child)) return undefined;
  const sessionKey = filled(child.childSessionKey);
  const agentId = /^agent:([^:]+):/.exec(sessionKey ?? '')?.[1];
  return { runId, sessionKey, agentId, label: filled(fields(args).label) };
}

export class SpawnWatch {
  /** The arguments of spawn calls that have not returned, by call id. */
  private readonly pending = new Map<unknown, unknown>();
  private strangers: AgentEvent[] = [];

  /** `missed` are the child's events from before its id was known. */
  constructor(private readonly onSpawn: (child: Spawned, missed: AgentEvent[]) => void) {}

  /** An event of another run. */
  overhear(event: AgentEvent): void {
    if (this.pending.size > 0 && this.strangers.push(event) > KEPT_STRANGERS) this.strangers.shift();
  }

  /** A tool event of the run itself. */
  hear(data: Fields): void {
    if (isSpawn(readToolStart(data))) this.pending.set(data.toolCallId, data.args);
    const end = readToolEnd(data);
    if (!end || !isSpawn(end)) return;
    const child = readSpawn(this.pending.get(end.id), end.result);
    const missed = this.strangers.filter(({ runId }) => runId === child?.runId);
    this.pending.delete(end.id);
    if (this.pending.size === 0) this.strangers = [];
    if (child) this.onSpawn(child, missed);
  }
}
