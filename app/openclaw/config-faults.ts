// What in a config keeps the card away, each with the one edit that would end it.
import { dig, digList, isRecord } from '../common/read';
import type { Edit } from './config-edit';

export type ConfigFault =
  | { cause: 'plugins-off' | 'denied' | 'not-allowed' | 'entry-off' | 'channel-off'; edit: Edit }
  | { cause: 'account-off' | 'streaming-off' | 'render-raw'; account: string; edit: Edit }
  | { cause: 'message-tool'; chats: 'all' | 'direct' | 'groups'; edit: Edit }
  | { cause: 'send-policy'; chats: 'all' | 'some' };

const CHANNEL = ['channels', 'feishu'];

/** Each of the ways in which a plugin is switched off. */
export function* pluginFaults(config: unknown, id: string): Generator<ConfigFault> {
  const [deny, allow] = [digList(config, 'plugins', 'deny'), digList(config, 'plugins', 'allow')];
  const edit = (value: unknown, ...keys: string[]) => ({ path: ['plugins', ...keys], value });
  if (dig(config, 'plugins', 'enabled') === false)
    yield { cause: 'plugins-off', edit: edit(true, 'enabled') };
  if (deny.includes(id)) yield { cause: 'denied', edit: { path: ['plugins', 'deny'], remove: id } };
  if (allow.length > 0 && !allow.includes(id))
    yield { cause: 'not-allowed', edit: { path: ['plugins', 'allow'], add: id } };
  if (dig(config, 'plugins', 'entries', id, 'enabled') === false)
    yield { cause: 'entry-off', edit: edit(true, 'entries', id, 'enabled') };
}

/** Every account, on or off, with the place where each of its keys is set: its own key replaces the channel's whole. */
export function accountsIn(config: unknown): { id: string; pathOf: (key: string) => string[] }[] {
  const channel = dig(config, ...CHANNEL);
  if (!isRecord(channel)) return [];
  const named = isRecord(channel.accounts) ? Object.keys(channel.accounts) : [];
  const hasImplicit = named.length === 0 || (channel.appId !== undefined && !named.includes('default'));
  return [...(hasImplicit ? ['default'] : []), ...named].map((id) => ({
    id,
    pathOf: (key) => [
      ...CHANNEL,
      ...(dig(channel, 'accounts', id, key) === undefined ? [] : ['accounts', id]),
      key,
    ],
  }));
}

export const isAccountOn = (config: unknown, id: string): boolean =>
  dig(config, ...CHANNEL, 'accounts', id, 'enabled') !== false;

/** `hasStreamingModes`: the plugin takes `streaming.mode`, where earlier builds took true or false. */
export function* channelFaults(config: unknown, hasStreamingModes: boolean): Generator<ConfigFault> {
  if (dig(config, ...CHANNEL, 'enabled') === false)
    yield { cause: 'channel-off', edit: { path: [...CHANNEL, 'enabled'], value: true } };
  for (const { id: account, pathOf } of accountsIn(config)) {
    if (!isAccountOn(config, account)) {
      yield { cause: 'account-off', account, edit: { path: pathOf('enabled'), value: true } };
      continue;
    }
    const path = pathOf('streaming');
    const streaming = dig(config, ...path);
    if (streaming === false)
      yield {
        cause: 'streaming-off',
        account,
        edit: { path, value: hasStreamingModes ? { mode: 'partial' } : true },
      };
    else if (dig(streaming, 'mode') === 'off')
      yield { cause: 'streaming-off', account, edit: { path: [...path, 'mode'], value: 'partial' } };
    if (dig(config, ...pathOf('renderMode')) === 'raw')
      yield { cause: 'render-raw', account, edit: { path: pathOf('renderMode'), value: 'auto' } };
  }
}

export function* messageToolFaults(config: unknown): Generator<ConfigFault> {
  const [everywhere, inGroups] = [
    ['messages', 'visibleReplies'],
    ['messages', 'groupChat', 'visibleReplies'],
  ];
  const forGroups = dig(config, ...inGroups);
  if (dig(config, ...everywhere) === 'message_tool') {
    const chats = forGroups === 'automatic' ? 'direct' : 'all';
    yield { cause: 'message-tool', chats, edit: { path: everywhere, value: 'automatic' } };
  }
  if (forGroups === 'message_tool')
    yield { cause: 'message-tool', chats: 'groups', edit: { path: inGroups, value: 'automatic' } };
}

export function* sendPolicyFaults(config: unknown): Generator<ConfigFault> {
  const mayBeFeishu = (rule: unknown) => (dig(rule, 'match', 'channel') ?? 'feishu') === 'feishu';
  const actions = digList(config, 'session', 'sendPolicy', 'rules')
    .filter(mayBeFeishu)
    .map((rule) => dig(rule, 'action'));
  const deniesByDefault = dig(config, 'session', 'sendPolicy', 'default') === 'deny';
  if (deniesByDefault && !actions.includes('allow')) yield { cause: 'send-policy', chats: 'all' };
  else if (deniesByDefault || actions.includes('deny')) yield { cause: 'send-policy', chats: 'some' };
}
