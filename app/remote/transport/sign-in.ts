// Which credentials to offer a server, in order.
import { join } from 'node:path';
import type { AnyAuthMethod, ParsedKey, utils } from 'ssh2';
import { decodeText, errorMessage, MIB, orElse, readBounded } from '../../common/read';
import { advise, Failure } from '../../manager/advice';
import { cleanPath } from '../../openclaw/locate';
import type { ServerAddress } from '../../manager/api';
import { userHome, type Platform } from '../../openclaw/platform';

export interface Login extends ServerAddress {
  password?: string;
  /** The fingerprint to expect. With none, the attempt ends in `NewHostKey`. */
  hostKey?: string;
}

const DEFAULT_KEYS = ['id_ed25519', 'id_ecdsa', 'id_rsa'];
const WINDOWS_AGENT = '\\\\.\\pipe\\openssh-ssh-agent';

class KeyIsLocked extends Error {}

function readKey(path: string, passphrase: string | undefined, { parseKey }: typeof utils): ParsedKey {
  // A key that was pasted into Notepad has a byte order mark, and often a blank line.
  const key = parseKey(decodeText(readBounded(path, MIB)).trim(), passphrase);
  if (key instanceof Error) throw /no passphrase/i.test(key.message) ? new KeyIsLocked(key.message) : key;
  if (!key.isPrivateKey()) throw new Error('it is a public key');
  return key;
}

export function authMethods(login: Login, platform: Platform, parser: typeof utils): AnyAuthMethod[] {
  const { user: username, password, keyFile } = login;
  const agent = platform.env.SSH_AUTH_SOCK ?? (platform.os === 'win32' ? WINDOWS_AGENT : '');
  const byAgent: AnyAuthMethod[] = agent ? [{ type: 'agent', username, agent }] : [];
  const byKey = (path: string): AnyAuthMethod[] => [
    { type: 'publickey', username, key: readKey(path, password, parser) },
  ];

  if (keyFile !== undefined) {
    try {
      return [...byKey(cleanPath(keyFile, platform)), ...byAgent];
    } catch (error) {
      if (!(error instanceof KeyIsLocked))
        throw new Failure(advise('bad-key-file', { keyFile, detail: errorMessage(error) }));
      if (byAgent.length > 0) return byAgent;
      throw new Failure(advise('password-needed', { name: keyFile }));
    }
  }
  if (password === undefined) {
    const defaultKeys = DEFAULT_KEYS.map((name) => join(userHome(platform), '.ssh', name));
    // `none` lets the host show its key even where we have nothing to offer.
    return [
      { type: 'none', username },
      ...byAgent,
      ...defaultKeys.flatMap((path) => orElse(() => byKey(path), [])),
    ];
  }
  return [
    { type: 'password', username, password },
    {
      type: 'keyboard-interactive',
      username,
      prompt: (_name, _instructions, _language, prompts, finish) =>
        finish(prompts.map(({ echo }) => (echo ? '' : password))),
    },
  ];
}
