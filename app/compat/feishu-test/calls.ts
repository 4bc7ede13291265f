// Makes the calls of a test or a sample, and stops at the first that Feishu refuses: a turn would work around it.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { filled } from '../../../patches/card/contract/values';
import type { Api, ApiResult } from '../../../patches/card/feishu/api';
import { Chat } from '../../../patches/card/feishu/chat';
import { backoffMs, type Failure } from '../../../patches/card/feishu/refusals';
import { cardJson } from '../../../patches/card/view/card-json';
import type { Credentials } from './account';
import type { Plan } from './plans';
import type { Need, Refusal } from './protocol';
import { missingNeeds } from './scopes';

const refusal = (at: Refusal['at'], { trouble, code }: Failure): Refusal => ({ at, trouble, code });

const MAX_TRIES = 5;

/** Someone is waiting for the result, so a transient failure is retried for seconds only. */
async function withRetries(attempt: () => Promise<ApiResult>): Promise<ApiResult> {
  for (let tries = 1; ; tries++) {
    const result = await attempt();
    if (result.ok || !['transient', 'unready'].includes(result.trouble) || tries === MAX_TRIES) return result;
    await sleep(backoffMs(tries, result));
  }
}

function send(api: Api, to: string, card: object): Promise<ApiResult> {
  const chat = new Chat(api, { to, chatId: to, allowTopLevelReplyFallback: false }, 'open_id');
  const uuid = randomUUID();
  return withRetries(() => chat.sendCard(card, uuid));
}

export async function signIn(
  anonymous: Api,
  { appId, appSecret }: Credentials,
): Promise<Refusal | undefined> {
  const data = { app_id: appId, app_secret: appSecret };
  const route = '/auth/v3/tenant_access_token/internal';
  const result = await anonymous.call(() => ({ method: 'POST', route, data }));
  return result.ok ? undefined : refusal('credentials', result);
}

/** Null if Feishu does not say. The card's own calls then show whether its scope is missing. */
export async function readScopes(api: Api): Promise<Need[] | null> {
  const result = await api.call(() => ({ method: 'GET', route: '/application/v6/scopes' }));
  return result.ok && Array.isArray(result.data.scopes) ? missingNeeds(result.data.scopes) : null;
}

/** With no `to`, the card is sent to nobody. */
export async function playCard(
  api: Api,
  { created, writes }: Plan,
  to?: string,
): Promise<Refusal | undefined> {
  const data = { type: 'card_json', data: JSON.stringify(cardJson(created)) };
  const card = await withRetries(() =>
    api.call(() => ({ method: 'POST', route: '/cardkit/v1/cards', data })),
  );
  if (!card.ok) return refusal('create', card);
  const id = filled(card.data.card_id) ?? '';

  if (to) {
    const sent = await send(api, to, { type: 'card', data: { card_id: id } });
    if (!sent.ok) return refusal('send', sent);
  }

  let sequence = 1;
  for (const { afterMs, write } of writes) {
    await sleep(afterMs);
    const request = () => ({
      ...write,
      ids: [id, write.elementId ?? ''],
      data: { ...write.data, sequence: ++sequence, uuid: randomUUID() },
    });
    const written = await withRetries(() => api.call(request));
    if (!written.ok) return refusal('write', written);
  }
  return undefined;
}

/** As plain text, and without CardKit, whose scope the app may lack. */
export async function sendNotice(api: Api, to: string, content: string): Promise<Refusal | undefined> {
  const body = { elements: [{ tag: 'div', text: { tag: 'plain_text', content } }] };
  const sent = await send(api, to, { schema: '2.0', config: { summary: { content } }, body });
  return sent.ok ? undefined : refusal('send', sent);
}
