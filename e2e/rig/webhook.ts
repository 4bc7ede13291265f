// Events as Feishu posts them to a bot: encrypted and signed.
import { createCipheriv, createHash, randomBytes, randomUUID } from 'node:crypto';
import { parseJson } from '../../app/common/read';
import { sha256 } from '../../app/engine/hash';
import type { Fields } from '../../patches/stand-in/protocol';
import { SECRETS, type Account } from './config';

function encrypt(plain: string): string {
  const iv = randomBytes(16);
  const cipher = createCipheriv('aes-256-cbc', createHash('sha256').update(SECRETS.encryptKey).digest(), iv);
  return Buffer.concat([iv, cipher.update(plain), cipher.final()]).toString('base64');
}

/** Resolves with the plugin's answer. */
export async function postEvent(account: Account, event: Fields): Promise<unknown> {
  const body = JSON.stringify({ encrypt: encrypt(JSON.stringify(event)) });
  const timestamp = String(Math.floor(Date.now() / 1000));
  const nonce = randomUUID();
  const response = await fetch(`http://127.0.0.1:${account.webhookPort}/feishu/events`, {
    method: 'POST',
    body,
    headers: {
      connection: 'close',
      'content-type': 'application/json',
      'x-lark-request-timestamp': timestamp,
      'x-lark-request-nonce': nonce,
      'x-lark-signature': sha256(timestamp + nonce + SECRETS.encryptKey + body),
    },
  });
  const reply = await response.text();
  if (!response.ok) throw new Error(`The plugin's webhook answered ${response.status}: ${reply}`);
  return parseJson(reply);
}
