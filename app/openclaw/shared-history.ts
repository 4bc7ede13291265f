// Whether several people's direct chats go into one session, and so into one history. Pure.
import { dig, digList, digText, isRecord } from '../common/read';
import type { Edit } from './config-edit';
import { accountsIn, isAccountOn } from './config-faults';
import type { PairedSender } from './paired-senders';

export const SEPARATE_HISTORIES: Edit = { path: ['session', 'dmScope'], value: 'per-channel-peer' };

/** In an allow list, a binding's account or its peer. */
const ANY = '*';

/** OpenClaw writes one person as `ou_1`, `feishu:ou_1` or `user:ou_1`. */
const plainId = (entry: unknown) =>
  String(entry)
    .trim()
    .toLowerCase()
    .replace(/^(?:(?:feishu|lark|user|dm|open_id):)+/, '');

interface DirectChats {
  /** In lower case. */
  account: string;
  policy: string;
  allowFrom: string[];
}

/** The accounts whose direct chats the session's scope puts together. */
function unscopedAccounts(config: unknown): DirectChats[] {
  const scope = digText(config, ...SEPARATE_HISTORIES.path) ?? 'main';
  // With one global session, someone has chosen that everything is shared.
  if (scope !== 'main' || dig(config, 'session', 'scope') === 'global') return [];
  return accountsIn(config).flatMap(({ id, pathOf }) => {
    const policy = digText(config, ...pathOf('dmPolicy')) ?? 'pairing';
    const hasAgentForEach = dig(config, ...pathOf('dynamicAgentCreation'), 'enabled') === true;
    if (!isAccountOn(config, id) || policy === 'disabled' || hasAgentForEach) return [];
    return {
      account: id.toLowerCase(),
      policy,
      allowFrom: digList(config, ...pathOf('allowFrom')).map(plainId),
    };
  });
}

/** Whether the answer can turn on who has been paired. */
export const dependsOnPairing = (config: unknown): boolean =>
  unscopedAccounts(config).some(({ policy }) => policy === 'pairing');

/** The binding that routes this person's direct chat: the first of the most specific kind. */
function bindingFor(config: unknown, account: string, person: string): unknown {
  const accountOf = (binding: unknown) => digText(binding, 'match', 'accountId')?.toLowerCase() ?? 'default';
  const peerOf = (binding: unknown) => {
    const peer = dig(binding, 'match', 'peer');
    if (peer === undefined) return undefined;
    return ['direct', 'dm'].includes(digText(peer, 'kind') ?? '') ? plainId(dig(peer, 'id')) : null;
  };
  const bindings = digList(config, 'bindings').filter(
    (binding) => dig(binding, 'match', 'channel') === 'feishu' && [account, ANY].includes(accountOf(binding)),
  );
  return (
    bindings.find((binding) => peerOf(binding) === person) ??
    bindings.find((binding) => peerOf(binding) === ANY) ??
    bindings.find((binding) => peerOf(binding) === undefined && accountOf(binding) === account) ??
    bindings.find((binding) => peerOf(binding) === undefined)
  );
}

/** `session.identityLinks` gives several ids one name. */
function identityOf(config: unknown, id: string): string {
  const links = dig(config, 'session', 'identityLinks');
  const names = isRecord(links) ? Object.keys(links) : [];
  return names.find((name) => digList(links, name).map(plainId).includes(id)) ?? id;
}

function isSharedBy(config: unknown, account: string, senders: string[]): boolean {
  const peopleByAgent = new Map<string | undefined, Set<string>>();
  for (const sender of senders) {
    const binding = bindingFor(config, account, sender);
    // A binding's own scope outranks the session's, and is someone's choice either way.
    if (dig(binding, 'session', 'dmScope') !== undefined) continue;
    const agent = digText(binding, 'agentId');
    const people = (peopleByAgent.get(agent) ?? new Set()).add(identityOf(config, sender));
    if (sender === ANY || people.size > 1) return true;
    peopleByAgent.set(agent, people);
  }
  return false;
}

/** Each account is counted alone: one person has another id in each Feishu app. */
export const sharesHistory = (config: unknown, paired: PairedSender[]): boolean =>
  unscopedAccounts(config).some(({ account, policy, allowFrom }) => {
    const approved = policy === 'pairing' ? paired.filter((sender) => sender.account === account) : [];
    return isSharedBy(config, account, [...allowFrom, ...approved.map(({ id }) => plainId(id))]);
  });
