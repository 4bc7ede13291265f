// How people write where a server is, as `ssh` reads it.
import { SSH_PORT } from './quantities';
import { readNumber } from './typed-number';

/** What is left out comes from the SSH config, or is the default. */
export interface SshAddress {
  host: string;
  port?: number;
  user?: string;
}

// The config can put a host or a user into a shell command, and `ssh` would take a leading dash for an option.
export const isHost = (host: string): boolean =>
  /^(?!-)[^\s\p{Cc}@/\\'"`$;&|<>(){}[\],*?]{1,255}$/u.test(host) && host.split(':').length !== 2;
export const isUser = (user: string): boolean =>
  /^[^\p{Cc}'"`;&|<>(){}]{1,255}$/u.test(user) && !/(^|\s)-|\\$/.test(user);
export const isPort = (port: number): boolean =>
  Number.isInteger(port) && port >= SSH_PORT.min && port <= SSH_PORT.max;

/** Reads `[ssh://][user@]host[:port]`. An IPv6 address needs brackets only before a port. */
export function parseAddress(input: string): SshAddress | undefined {
  const [, user, place = ''] = /^(?:(.+)@)?([^@]+)$/.exec(input.replace(/^ssh:\/\/(.*?)\/?$/, '$1')) ?? [];
  const [, host = place, typed] = /^\[(.+)\](?::(.+))?$/.exec(place) ?? /^([^:]+):([^:]+)$/.exec(place) ?? [];
  const port = typed === undefined ? undefined : readNumber(typed, SSH_PORT);
  const isValid = isHost(host) && (user === undefined || isUser(user)) && !port?.mistake;
  return isValid ? { host, port: port?.value, user } : undefined;
}

export function formatAddress({ user, host, port = 22 }: SshAddress): string {
  const place = port === 22 ? host : `${host.includes(':') ? `[${host}]` : host}:${port}`;
  return user === undefined ? place : `${user}@${place}`;
}
