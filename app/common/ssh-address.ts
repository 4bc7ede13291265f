// How people write where a server is, as `ssh` reads it.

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
export const isPort = (port: number): boolean => Number.isInteger(port) && port >= 1 && port <= 65_535;

/** Reads `[ssh://][user@]host[:port]`. An IPv6 address needs brackets only before a port. */
export function parseAddress(input: string): SshAddress | undefined {
  const [, user, place = ''] = /^(?:(.+)@)?([^@]+)$/.exec(input.replace(/^ssh:\/\/(.*?)\/?$/, '$1')) ?? [];
  const [, host = place, digits] = /^\[(.+)\](?::(\d+))?$/.exec(place) ?? /^([^:]+):(\d+)$/.exec(place) ?? [];
  const port = digits === undefined ? undefined : Number(digits);
  const isValid = isHost(host) && (user === undefined || isUser(user)) && isPort(port ?? 22);
  return isValid ? { host, port, user } : undefined;
}

export function formatAddress({ user, host, port = 22 }: SshAddress): string {
  const place = port === 22 ? host : `${host.includes(':') ? `[${host}]` : host}:${port}`;
  return user === undefined ? place : `${user}@${place}`;
}
