// Opens a key file in any format that ssh, a cloud console or PuTTY writes. The libraries load only when needed.
import { createDecipheriv, createPrivateKey } from 'node:crypto';
import type { ParsedKey } from 'ssh2';
import type { PrivateKeyFormatType } from 'sshpk';
import { decodeText, errorCode, errorMessage, MIB, orElse, readBounded } from '../../common/read';
import type { BadKeyCause } from '../../manager/advice/sign-in';

/** `key` may be a public one. */
export type Opened = { key: ParsedKey } | { cause: BadKeyCause | 'locked'; detail?: string };

const ARGON2 = { Argon2d: 'argon2d', Argon2i: 'argon2i', Argon2id: 'argon2id' } as const;
/** How PKCS#8, PKCS#1 and PuTTY mark an encrypted key. OpenSSH's own mark is inside the encoded part. */
const ENCRYPTED = /^(-----BEGIN ENCRYPTED |Proc-Type: 4,ENCRYPTED|Encryption: (?!none))/m;

/** sshpk reads PuTTY's version 3 only unencrypted, so the private lines are decrypted for it (PuTTY's manual, C.4). */
async function decryptPutty3(text: string, passphrase: string): Promise<string> {
  const header = (name: string) => new RegExp(`^${name}: (.*)$`, 'm').exec(text)?.[1] ?? '';
  const { default: argon2 } = await import('hash-wasm/dist/argon2.umd.min.js');
  const derived = await argon2[ARGON2[header('Key-Derivation') as keyof typeof ARGON2]]({
    password: passphrase,
    salt: Buffer.from(header('Argon2-Salt'), 'hex'),
    memorySize: Number(header('Argon2-Memory')),
    iterations: Number(header('Argon2-Passes')),
    parallelism: Number(header('Argon2-Parallelism')),
    hashLength: 80,
    outputType: 'binary',
  });
  const cipher = createDecipheriv('aes-256-cbc', derived.subarray(0, 32), derived.subarray(32, 48));
  return text
    .replace(/^Encryption: .*/m, 'Encryption: none')
    .replace(/^Key-Derivation: .*?^Private-Lines: \d+(.*)^Private-MAC.*/ms, (_, lines: string) => {
      const plain = cipher.setAutoPadding(false).update(Buffer.from(lines, 'base64'));
      return `Private-Lines: 1\n${plain.toString('base64')}`;
    });
}

/** The same key in a format that ssh2 reads. */
async function convert(text: string, passphrase?: string): Promise<string> {
  const toOpenSsh = async (source: string, format: 'putty' | 'pkcs8') => {
    const { default: sshpk } = await import('sshpk');
    // Its types leave out a format that it reads.
    return sshpk.parsePrivateKey(source, format as PrivateKeyFormatType, { passphrase }).toString('openssh');
  };
  if (text.startsWith('PuTTY-User-Key-File-')) {
    const needsArgon2 = passphrase !== undefined && /^Key-Derivation: /m.test(text);
    return toOpenSsh(needsArgon2 ? await decryptPutty3(text, passphrase) : text, 'putty');
  }
  if (!/^-----BEGIN (ENCRYPTED |RSA |EC )?PRIVATE KEY-----/m.test(text)) return text;
  const key = createPrivateKey({ key: text, passphrase });
  const pem = (type: 'pkcs1' | 'sec1' | 'pkcs8') => key.export({ type, format: 'pem' }).toString();
  if (key.asymmetricKeyType === 'rsa') return pem('pkcs1');
  return key.asymmetricKeyType === 'ec' ? pem('sec1') : toOpenSsh(pem('pkcs8'), 'pkcs8');
}

/** A key that was pasted into Notepad has a byte order mark, and often a blank line. */
const readKeyText = (path: string) => decodeText(readBounded(path, MIB)).trim().replaceAll('\r\n', '\n');

export async function openKeyFile(path: string, passphrase?: string): Promise<Opened> {
  let text: string;
  try {
    text = readKeyText(path);
  } catch (error) {
    return { cause: 'unreadable', detail: errorCode(error) || errorMessage(error) };
  }
  const isEncrypted = ENCRYPTED.test(text);
  if (isEncrypted && passphrase === undefined) return { cause: 'locked' };
  const { default: ssh2 } = await import('ssh2');
  try {
    const key = ssh2.utils.parseKey(await convert(text, passphrase), passphrase);
    if (key instanceof Error) throw key;
    // An OpenSSH file with no key in it is parsed to nothing.
    return key ? { key } : { cause: 'format' };
  } catch (error) {
    if (!isEncrypted && !/passphrase/i.test(errorMessage(error))) return { cause: 'format' };
    return { cause: passphrase === undefined ? 'locked' : 'passphrase' };
  }
}

/** OpenSSH and PuTTY leave it unencrypted in a locked file, but neither ssh2 nor sshpk reads it from there. */
function embeddedPublicKey(text: string): Buffer | undefined {
  const [, putty] = /^Public-Lines: \d+(.*?)^[\w-]+: /ms.exec(text) ?? [];
  if (putty) return Buffer.from(putty, 'base64');
  const [, body] = /BEGIN OPENSSH PRIVATE KEY-----([^-]*)/.exec(text) ?? [];
  if (!body) return undefined;
  // As in OpenSSH's PROTOCOL.key: the cipher, the KDF and its options, the number of keys, then the first public key.
  const bytes = Buffer.from(body, 'base64');
  const skipString = (at: number) => at + 4 + bytes.readUInt32BE(at);
  const start = skipString(skipString(skipString('openssh-key-v1\0'.length))) + 4;
  return bytes.subarray(start + 4, skipString(start));
}

/** Needs no passphrase. It is taken from the file itself, or else from the `.pub` beside it. */
export async function publicHalfOf(path: string): Promise<ParsedKey | undefined> {
  const { default: ssh2 } = await import('ssh2');
  const blob = orElse(() => embeddedPublicKey(readKeyText(path)), undefined);
  const embedded = blob && ssh2.utils.parseKey(blob);
  if (embedded && !(embedded instanceof Error)) return embedded;
  for (const file of [path, `${path}.pub`]) {
    const opened = await openKeyFile(file);
    if ('key' in opened) return opened.key;
  }
  return undefined;
}
