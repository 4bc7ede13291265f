// The stream that SSH is spoken on: a socket, a channel through a jump host, or a ProxyCommand.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { Duplex } from 'node:stream';
import type { Client } from 'ssh2';
import { dig, errorCode, errorMessage } from '../../common/read';
import { advise, Failure } from '../../manager/advice';
import type { UnreachableCause } from '../../manager/advice/sign-in';
import type { Platform } from '../../openclaw/platform';
import type { Hop } from './route';

const MAX_DETAIL_CHARS = 200;
/** SSH_OPEN_ADMINISTRATIVELY_PROHIBITED, in RFC 4254. */
const PROHIBITED = 1;

/** Node's codes, and the words in which a jump host or ssh2 reports the same. */
const CAUSES: [RegExp, UnreachableCause][] = [
  [/ENOTFOUND|EAI_|getaddrinfo|not known|name resolution|no address associated/i, 'dns'],
  [/ECONNREFUSED|connection refused/i, 'refused'],
  [/ETIMEDOUT|timed out/i, 'timeout'],
  [/E(HOST|NET)(UNREACH|DOWN)|no route|unreachable/i, 'no-route'],
  [/ECONNRESET|EPIPE|connection lost/i, 'closed'],
  [/no matching/i, 'algorithms'],
];

/** A jump host that has been signed in to. */
export interface Jump {
  hop: Hop;
  client: Client;
}

export class ProxyCommandFailed extends Error {}

export function causeOf(error: unknown): UnreachableCause {
  if (error instanceof ProxyCommandFailed) return 'proxy-command';
  if (dig(error, 'reason') === PROHIBITED) return 'no-forwarding';
  const said = `${errorCode(error)} ${errorMessage(error)}`;
  return CAUSES.find(([pattern]) => pattern.test(said))?.[1] ?? 'other';
}

export function unreachable(
  hop: Hop,
  via: Jump | undefined,
  cause: UnreachableCause,
  error?: unknown,
): Failure {
  const { name, isJumpHost, host: hostName, port } = hop;
  const detail = error === undefined ? undefined : errorMessage(error).slice(0, MAX_DETAIL_CHARS);
  return new Failure(
    advise('unreachable', { cause, name, isJumpHost, hostName, port, via: via?.hop.name, detail }),
    // A retry is no use against a jump host's settings, and has an agent ask its user again.
    { transient: cause !== 'no-forwarding' && cause !== 'agent' },
  );
}

function runProxyCommand(command: string, { env, os }: Platform): Duplex {
  // As `ssh` runs it. With `exec`, ending the shell ends the command.
  const child =
    os === 'win32'
      ? spawn(command, { env, shell: true, windowsHide: true })
      : spawn(env.SHELL || '/bin/sh', ['-c', `exec ${command}`], { env });
  const stream = new Duplex({
    read: () => child.stdout.resume(),
    write: (chunk: Buffer, _encoding, done) => child.stdin.write(chunk, () => done()),
    final: (done) => child.stdin.end(() => done()),
    destroy(error, done) {
      child.kill();
      for (const pipe of child.stdio) pipe?.destroy();
      child.unref();
      done(error);
    },
  });
  let said = '';
  child.stdin.on('error', () => {});
  child.stdout.on('data', (chunk: Buffer) => stream.push(chunk) || child.stdout.pause());
  child.stderr.on('data', (chunk: Buffer) => {
    said = (said + String(chunk)).slice(-MAX_DETAIL_CHARS);
  });
  child.on('error', (error) => stream.destroy(new ProxyCommandFailed(error.message)));
  child.on('close', (code) => {
    if (code === 0) stream.push(null);
    else stream.destroy(new ProxyCommandFailed(said.trim() || `exit code ${code}`));
  });
  return stream;
}

/** `signal` gives up a socket that is still connecting. */
export async function dial(
  hop: Hop,
  via: Jump | undefined,
  platform: Platform,
  signal: AbortSignal,
): Promise<Duplex> {
  const { host, port, proxyCommand } = hop;
  if (via) {
    return new Promise((resolve, reject) => {
      via.client.forwardOut('127.0.0.1', 0, host, port, (error, channel) =>
        error ? reject(error) : resolve(channel),
      );
    });
  }
  if (proxyCommand !== undefined) return runProxyCommand(proxyCommand, platform);
  const socket = connect({ host, port, noDelay: true });
  await once(socket, 'connect', { signal }).catch((error: unknown) => {
    socket.destroy();
    throw error;
  });
  return socket;
}
