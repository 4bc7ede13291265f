// Reads OpenClaw's own record of an approval. A call's arguments would not do: a hook may have changed them since.
import type { GatewayMethod } from '../contract/host-calls';
import type { PluginRuntime } from '../contract/host-types';
import { fields, filled, type Fields } from '../contract/values';
import { DECISIONS, type Approval, type Decision } from '../model/requests';

/** With any less, OpenClaw shows an approval only to the client that asked for it. Nothing is ever written with it. */
const SCOPES = ['operator.admin'];
const TIMEOUT_MS = 5000;

export interface PendingApproval {
  id: string;
  callId?: string;
  /** All that it would allow, as OpenClaw shows it. */
  text: string;
  decisions: Decision[];
}

function pendingApproval({ id, request }: Fields): PendingApproval {
  const { command, cwd, envKeys, nodeId, warningText, title, description, detail } = fields(request);
  const { allowedDecisions, toolCallId } = fields(request);
  const keys = Array.isArray(envKeys) ? envKeys.join(' ') : undefined;
  const facts = Object.entries({ node: nodeId, cwd, env: keys }).map(
    ([name, value]) => filled(value) && `${name}: ${String(value)}`,
  );
  return {
    id: String(id),
    callId: filled(toolCallId),
    text: [command, title, description, detail, warningText, ...facts].filter(filled).join('\n\n'),
    decisions: DECISIONS.filter(
      (each) => !Array.isArray(allowedDecisions) || allowedDecisions.includes(each),
    ),
  };
}

/** No method rejects. OpenClaw answers only a plugin that it has installed as its own. */
export class ApprovalRecords {
  /** `inScope` runs a call in the async context of the plugin. */
  constructor(
    private readonly runtime: PluginRuntime,
    private readonly inScope: <T>(call: () => T) => T,
  ) {}

  /** `exec`: of commands. `plugin`: of any tool, asked for by another plugin or a back end. */
  async pending(kind: 'exec' | 'plugin'): Promise<PendingApproval[]> {
    const list = await this.request(`${kind}.approval.list`, {});
    return Array.isArray(list) ? list.map(fields).map(pendingApproval) : [];
  }

  /** Undefined while it is pending, and where OpenClaw does not say. */
  async outcomeOf(id: string): Promise<Approval['outcome']> {
    const { status, decision } = fields(fields(await this.request('approval.get', { id })).approval);
    if (status === 'expired' || status === 'cancelled') return status;
    return DECISIONS.find((each) => each === decision);
  }

  private async request(method: GatewayMethod, params: object): Promise<unknown> {
    try {
      return await this.inScope(() =>
        this.runtime.gateway?.request?.(method, params, { scopes: SCOPES, timeoutMs: TIMEOUT_MS }),
      );
    } catch {
      return undefined;
    }
  }
}

const ACCEPTED = /^✅ Approval (\S+) submitted for (\S+)\.$/m;

/** Of OpenClaw's reply to `/approve`. It may also refuse by saying nothing. */
export const isRefusal = (reply: string): boolean => reply.includes('not authorized');

/** From OpenClaw's reply to `/approve`, if it has obeyed. `id` may be only the start of one. */
export function readAcceptance(reply: string): { id: string; decision: Decision } | undefined {
  const [, said, id] = ACCEPTED.exec(reply.slice(reply.indexOf('✅'))) ?? [];
  const decision = DECISIONS.find((each) => each === said);
  return decision && id ? { id, decision } : undefined;
}
