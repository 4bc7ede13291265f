// The Stop button as the plugin's own handling of clicks reads it: a `/stop` from whoever clicked.
import type { ReplyParams } from '../contract/host-types';
import { fields, filled } from '../contract/values';
import { isGroupChat } from './gate';

const ACTION = 'feishu-patch.stop';
/** For a button that outlives the patch. While the patch runs, it lets no late click through. */
const LIFETIME_MS = 24 * 3_600_000;

/** A click names its chat and its person but no topic, and in a broadcast group it goes to every agent. */
export function clickReachesSession(params: ReplyParams, asker: string, takesGroupClicks: boolean): boolean {
  const { cfg, chatId, sessionKey = '' } = params;
  if (!isGroupChat(params)) return true;
  const group = `:group:${chatId}`;
  const isChatWide = [group, `${group}:sender:${asker}`].some((end) =>
    sessionKey.endsWith(end.toLowerCase()),
  );
  return takesGroupClicks && isChatWide && !cfg.broadcast?.[chatId];
}

export const stopValue = (params: ReplyParams, asker: string, ticket: string): object => ({
  oc: 'ocf1',
  k: 'quick',
  a: ACTION,
  q: '/stop',
  m: { ticket },
  // Without `t` the plugin spends a call on asking for the chat's type.
  c: { u: asker, h: params.chatId, t: isGroupChat(params) ? 'group' : 'p2p', e: Date.now() + LIFETIME_MS },
});

/** From the parameters of `handleFeishuCardAction`. Undefined for any button but ours. */
export function readStopClick(params: unknown): { ticket?: string; person?: string } | undefined {
  const { action, operator } = fields(fields(params).event);
  const { a, m } = fields(fields(action).value);
  return a === ACTION
    ? { ticket: filled(fields(m).ticket), person: filled(fields(operator).open_id) }
    : undefined;
}
