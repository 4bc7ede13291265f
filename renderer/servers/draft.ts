// What has been typed or pasted into the server's fields, and the request that it makes.
import { SSH_PORT } from '../../app/common/quantities';
import { isHost, isUser, parseAddress, type SshAddress } from '../../app/common/ssh-address';
import { halfWidth, readNumber, type Reading } from '../../app/common/typed-number';
import type { ServerAddress, ServerRequest } from '../../app/manager/api';

export interface Draft extends Record<'host' | 'port' | 'user' | 'keyFile' | 'password', string> {
  method: 'password' | 'key';
  keepPassword: boolean;
}

/** One of `ssh`'s options that takes a value, perhaps after some that do not. */
const OPTION_WITH_VALUE = /^-[^-BbcDEeFIiJLlmOoPpQRSWw]*([BbcDEeFIiJLlmOoPpQRSWw])(.*)$/;

export const draftOf = (address: ServerAddress | undefined, method: Draft['method']): Draft => ({
  host: address?.host ?? '',
  port: String(address?.port ?? ''),
  user: address?.user ?? '',
  keyFile: address?.keyFile ?? '',
  method: address?.keyFile ? 'key' : method,
  password: '',
  keepPassword: false,
});

/** Of the options, only the port is taken: a command from a web page must not choose a proxy or a file. */
function addressInCommand(line: string): SshAddress | undefined {
  const words = (line.match(/(?:"[^"]*"|'[^']*'|\\ |\S)+/g) ?? []).map((word) => word.replace(/["']/g, ''));
  let destination: string | undefined;
  let port: string | undefined;
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, option, attached] = OPTION_WITH_VALUE.exec(word) ?? [];
    const value = option && (attached || words.shift());
    if (option === 'p') port ??= value;
    if (option === 'o') port ??= /^port[\s=]+(.*)/i.exec(value ?? '')?.[1];
    if (word.startsWith('-')) continue;
    // What follows the destination and its options is a command for the server.
    if (destination !== undefined) break;
    destination = word;
  }
  const address = parseAddress(destination ?? '');
  if (!address || port === undefined) return address;
  const { value } = readNumber(port, SSH_PORT);
  return value === undefined ? undefined : { ...address, port: value };
}

/** Spreads an `ssh` command, `user@host` or `host:port` over the fields. Undefined if `typed` is none of these. */
export function withAddress(draft: Draft, typed: string): Draft | undefined {
  const line = halfWidth(typed);
  const command = /^(?:[$#%>]\s*)?(?:sudo\s+)?ssh(?:\.exe)?\s+(.*)$/s.exec(line)?.[1];
  const address = command === undefined ? parseAddress(line) : addressInCommand(command);
  if (!address || address.host === line) return undefined;
  // A command is a whole address: what it leaves out is the default, and not what an earlier one had.
  const rest = command === undefined ? draft : { port: '', user: '' };
  return {
    ...draft,
    host: address.host,
    port: String(address.port ?? rest.port),
    user: address.user ?? rest.user,
  };
}

/** Undefined while the field is empty. */
export const portOf = ({ port }: Draft): Reading | undefined =>
  port.trim() === '' ? undefined : readNumber(port, SSH_PORT);

/** Null if the address, the port or the user cannot be one. */
export function requestOf(draft: Draft): ServerRequest | null {
  const [host, user] = [halfWidth(draft.host), draft.user.trim() || undefined];
  const { value: port, mistake } = portOf(draft) ?? {};
  if (!isHost(host) || mistake || (user !== undefined && !isUser(user))) return null;
  return draft.method === 'password'
    ? { host, port, user, password: draft.password }
    : { host, port, user, keyFile: draft.keyFile.trim() || undefined };
}
