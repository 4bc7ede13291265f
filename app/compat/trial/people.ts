// The people whom an account already knows: from its sessions, its pairings and its allow lists. Feishu is not asked.
import { join } from 'node:path';
import type { Config } from '../../../patches/card/contract/host-types';
import { fields, filled, type Fields } from '../../../patches/card/contract/values';
import { dig, digList, listFolder } from '../../common/read';
import { fromHost } from '../scratch/inside';
import { settingsOf } from './account';
import type { Person } from './protocol';

const MAX_NAME_CHARS = 80;

/** OpenClaw writes one as `ou_1`, `feishu:ou_1` or `user:ou_1`. */
const openIdIn = (value: unknown) =>
  /^(?:(?:feishu|lark|user|dm|open_id):)*(ou_[\w-]+)$/.exec(String(value))?.[1];

/** Where each direct chat came from, the most recent first. */
async function directChats(cfg: Config): Promise<Fields[]> {
  const list = await fromHost<(params: object) => { entry: Fields }[]>('listSessionEntries');
  const storeOf = await fromHost<(store: unknown, options: object) => string>('resolveStorePath');
  return listFolder(join(process.env.OPENCLAW_STATE_DIR ?? '', 'agents'))
    .flatMap((agentId) =>
      list({ agentId, storePath: storeOf(cfg.session?.store, { agentId }), readOnly: true }),
    )
    .sort((a, b) => Number(b.entry.updatedAt) - Number(a.entry.updatedAt))
    .map(({ entry }) => fields(dig(entry, 'delivery', 'origin') ?? entry.origin))
    .filter(({ provider, chatType }) => provider === 'feishu' && chatType === 'direct');
}

async function paired(account: string): Promise<string[]> {
  type Read = (channel: string, env: object, account: string) => Promise<string[]>;
  return (await fromHost<Read>('readChannelAllowFromStore'))('feishu', process.env, account);
}

function allowed(settings: Fields): unknown[] {
  return [
    ...['allowFrom', 'groupSenderAllowFrom'].flatMap((key) => digList(settings, key)),
    ...Object.values(fields(settings.groups)).flatMap((group) => digList(group, 'allowFrom')),
  ];
}

export async function knownPeople(cfg: Config, accounts: string[]): Promise<Person[]> {
  // A store that this OpenClaw keeps differently must not hide the people in the others.
  const chats = await directChats(cfg).catch(() => []);
  const people: Person[] = [];
  for (const account of accounts) {
    const own = chats.filter(({ accountId }) => (filled(accountId) ?? 'default') === account.toLowerCase());
    const ids = [
      ...own.map(({ from }) => from),
      ...(await paired(account).catch(() => [])),
      ...allowed(settingsOf(cfg, account)),
    ];
    for (const openId of new Set(ids.flatMap((id) => openIdIn(id) ?? []))) {
      const label = filled(own.find(({ from }) => openIdIn(from) === openId)?.label);
      // Where the plugin cannot look a name up, the label is the id again.
      people.push({
        account,
        openId,
        name: label && !openIdIn(label) ? label.slice(0, MAX_NAME_CHARS) : null,
      });
    }
  }
  return people;
}
