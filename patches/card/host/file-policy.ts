// Whether OpenClaw would let this turn's reply carry a file of the agent's workspace.
// OpenClaw exports the parts of that policy but not the whole. Where the parts leave doubt, the answer is no.
import type { Account, FileSdk, ReplyParams } from '../contract/host-types';
import { fields, type Fields } from '../contract/values';

export interface Requester {
  params: ReplyParams;
  account: Account;
  /** The open id of whoever sent the message. */
  asker?: string;
}

/** The payload knows a sender only by id, so a policy for a name may be the asker's. */
const NOT_BY_ID = /^\s*(?:name|username|e164):/i;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const isSameId = (a: unknown, b: string) => String(a).trim().toLowerCase() === b.toLowerCase();

/** The agents are a list before 2026.9, and are kept by id since. */
function agentConfigs({ cfg, agentId }: ReplyParams): unknown[] {
  const { list, entries } = fields(cfg.agents);
  return [
    ...listOf(list).filter((agent) => isSameId(fields(agent).id, agentId)),
    ...Object.entries(fields(entries)).flatMap(([id, agent]) => (isSameId(id, agentId) ? [agent] : [])),
  ];
}

/** A group's own settings, and those of its topics. The settings for all groups apply unless it has its own policy. */
function groupConfigs({ params, account }: Requester): Fields[] {
  const feishu = params.cfg.channels?.feishu;
  if (params.skipReplyToInMessages && !params.sessionKey?.includes(':group:')) return [];
  return [feishu, feishu?.accounts?.[account.accountId]].flatMap((channel) => {
    const groups = fields(channel?.groups);
    const own = Object.keys(groups).filter((id) => isSameId(id.split(':')[0], params.chatId));
    const hasPolicy = fields(groups[params.chatId]).tools !== undefined;
    return [...own, ...(hasPolicy ? [] : ['*'])].map((id) => fields(groups[id]));
  });
}

/** Every tool policy of a group or a sender that may apply. */
function toolPolicies(requester: Requester, bySender: FileSdk['resolveToolsBySender']): unknown[] {
  const { params, asker } = requester;
  const groups = groupConfigs(requester);
  const owners = [...groups, params.cfg.tools, ...agentConfigs(params).map((agent) => fields(agent).tools)];
  const senders = owners.flatMap((owner) => {
    const toolsBySender = fields(fields(owner).toolsBySender);
    const doubtful = Object.keys(toolsBySender).filter((key) => !asker || NOT_BY_ID.test(key));
    return [
      bySender({ toolsBySender, senderId: asker, messageProvider: 'feishu' }),
      ...doubtful.map((key) => toolsBySender[key]),
    ];
  });
  return [...groups.map(({ tools }) => tools), ...senders];
}

export function mayAttachFiles(requester: Requester, workspace: string, sdk: Partial<FileSdk>): boolean {
  const { cfg, agentId, sessionKey } = requester.params;
  const { isToolAllowed, resolveSandboxRuntimeStatus, resolveToolsBySender } = sdk;
  if (!isToolAllowed || !resolveSandboxRuntimeStatus || !resolveToolsBySender) return false;
  // A sandbox has files of its own. Under `non-main` even the main session has one, for a direct chat.
  const { mode, sandboxed } = resolveSandboxRuntimeStatus({ cfg, agentId, sessionKey });
  if (mode !== 'off' || sandboxed !== false) return false;
  // Where another machine holds the workspace, the folder here is not the agent's.
  if (sdk.getAgentWorkspaceAccess?.(workspace)) return false;
  return toolPolicies(requester, resolveToolsBySender).every((policy) => {
    const { allow, alsoAllow, deny } = fields(policy);
    const allowed = listOf(allow).length > 0 ? [...listOf(allow), ...listOf(alsoAllow)] : [];
    return isToolAllowed({ allow: allowed, deny: listOf(deny) }, 'read');
  });
}
