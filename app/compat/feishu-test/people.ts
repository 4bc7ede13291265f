// The people whom an account already knows: from its sessions, its pairings and its allow lists. Feishu is not asked.
import { join } from 'node:path';
import type { Config } from '../../../patches/card/contract/host-types';
import { fields, filled, type Fields } from '../../../patches/card/contract/values';
import { dig, digList, listFolder } from '../../common/read';
import { tryImportFromHost, importFromHost } from '../scratch/child-io';
import { settingsOf } from './account';
import type { Person } from './protocol';

const MAX_NAME_CHARS = 80;

/** OpenClaw writes one as `ou_1`, `feishu:ou_1` or `user:ou_1`. */
const openIdIn = (value: unknown) =>
  /^(?:(?:feishu|lark|user|dm|open_id):)*(ou_[\w-]+)$/.exec(String(value))?.[1];

type Sessions = { entry: Fields }[];

/** Neither call opens the store for writing, which is the gateway's to do. */
async function listSessions(where: { agentId: string; storePath: string }): Promise<Sessions> {
  const listAsync = await tryImportFromHost<(params: object) => Promise<Sessions>>('listSessionEntriesAsync');
  if (listAsync) return listAsync(where);
  const list = await importFromHost<(params: object) => Sessions>('listSessionEntries');
  return list({ ...where, readOnly: true });
}

/** Where each direct chat came from, the most recent first. */
async function directChats(cfg: Config): Promise<Fields[]> {
  const storeOf = await importFromHost<(store: unknown, options: object) => string>('resolveStorePath');
  const agents = listFolder(join(process.env.OPENCLAW_STATE_DIR ?? '', 'agents'));
  const sessions = await Promise.all(
    agents.map((agentId) => listSessions({ agentId, storePath: storeOf(cfg.session?.store, { agentId }) })),
  );
  return sessions
    .flat()
    .sort((a, b) => Number(b.entry.updatedAt) - Number(a.entry.updatedAt))
    .map(({ entry }) => fields(dig(entry, 'delivery', 'origin') ?? entry.origin))
    .filter(({ provider, chatType }) => provider === 'feishu' && chatType === 'direct');
}

async function paired(account: string): Promise<string[]> {
  type Read = (channel: string, env: object, account: string) => Promise<string[]>;
  return (await importFromHost<Read>('readChannelAllowFromStore'))('feishu', process.env, account);
}

function allowed(cfg: Config, account: string): unknown[] {
  const settings = settingsOf(cfg, account);
  return [
    ...digList(cfg, 'commands', 'ownerAllowFrom'),
    ...['allowFrom', 'groupSenderAllowFrom'].flatMap((key) => digList(settings, key)),
    ...Object.values(fields(settings.groups)).flatMap((group) => digList(group, 'allowFrom')),
  ];
}

/** Each person once. An open id belongs to one app, and a chat or a pairing tells which better than a shared list does. */
export async function knownPeople(cfg: Config, accounts: string[]): Promise<Person[]> {
  const people = new Map<string, Person>();
  function add(account: string | undefined, id: unknown, label?: string) {
    const openId = openIdIn(id);
    // Where the plugin cannot look a name up, the label is the id again.
    const name = label && !openIdIn(label) ? label.slice(0, MAX_NAME_CHARS) : null;
    if (account && openId && !people.has(openId)) people.set(openId, { account, openId, name });
  }
  // A store that this OpenClaw keeps differently must not hide the people in the others.
  for (const { accountId = 'default', from, label } of await directChats(cfg).catch(() => [])) {
    add(
      accounts.find((id) => id.toLowerCase() === accountId),
      from,
      filled(label),
    );
  }
  for (const account of accounts) for (const id of await paired(account).catch(() => [])) add(account, id);
  for (const account of accounts) for (const id of allowed(cfg, account)) add(account, id);
  return [...people.values()];
}
