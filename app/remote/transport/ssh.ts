// A connection over SSH. No credential is sent before the host's key has been verified.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import type { Client } from 'ssh2';
import { digText, errorCode, errorMessage } from '../../common/read';
import { advise, Failure } from '../../manager/advice';
import type { ServerAddress } from '../../manager/api';
import type { Platform } from '../../openclaw/platform';
import type { Shell } from './shell';
import { authMethods, type Login } from './sign-in';

const CONNECT_WITHIN_MS = 20_000;
const CLOSE_WITHIN_MS = 2_000;
/** The third interval with no answer ends the connection. */
const KEEP_ALIVE = { keepaliveInterval: 15_000, keepaliveCountMax: 2 };

export interface SshConnection {
  /** Opens one more channel that runs `sh`, and rejects if the server refuses it. Closing it leaves the others open. */
  shell(): Promise<Shell>;
  /** Resolves once the connection has ended, for whatever reason. */
  ended: Promise<void>;
  /** Closes every shell, the connection and its jump hosts. */
  close(): void;
}

export class NewHostKey extends Failure {
  constructor(
    name: string,
    readonly hostKey: string,
  ) {
    super(advise('new-host-key', { name, hostKey }));
  }
}

export const nameOfServer = ({ user, host, port }: ServerAddress): string =>
  port === 22 ? `${user}@${host}` : `${user}@${host.includes(':') ? `[${host}]` : host}:${port}`;

/** As `ssh-keygen -l` prints it. */
const fingerprintOf = (key: Buffer) =>
  `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`;

const openShell = (client: Client) =>
  new Promise<Shell>((resolve, reject) => {
    client.exec('sh', (error, channel) => {
      if (error) return reject(error);
      const close = () => {
        // Unread output would keep the channel open.
        channel.resume().stderr.resume();
        channel.close();
      };
      resolve({ stdin: channel, stdout: channel, stderr: channel.stderr, close });
    });
  });

async function signIn(socket: Socket, login: Login, platform: Platform): Promise<SshConnection> {
  // Loaded only once a server answers, because loading it is slow.
  const { default: ssh2 } = await import('ssh2');
  const { host: name, user, hostKey: expected } = login;
  const client = new ssh2.Client();
  const authHandler = authMethods(login, platform, ssh2.utils);
  const ended = new Promise<void>((resolve) => socket.once('close', () => resolve()));
  await new Promise<void>((resolve, reject) => {
    client.on('error', (error) => {
      const level = digText(error, 'level');
      // If no SSH agent is running, the other methods are still tried.
      if (level === 'agent') return;
      const isRefused = level === 'client-authentication';
      reject(isRefused ? new Failure(advise('sign-in-refused', { name, user })) : error);
    });
    client.on('close', () => reject(new Error('it closed the connection')));
    client.on('ready', resolve);
    if (socket.destroyed) return reject(new Error('it closed the connection'));
    client.connect({
      sock: socket,
      username: user,
      authHandler,
      readyTimeout: 0,
      ...KEEP_ALIVE,
      hostVerifier(key: Buffer) {
        const hostKey = fingerprintOf(key);
        if (expected === undefined) reject(new NewHostKey(name, hostKey));
        else if (hostKey !== expected)
          reject(new Failure(advise('changed-host-key', { name, hostKey, expected })));
        return hostKey === expected;
      },
    });
  });
  return {
    shell: () => openShell(client),
    ended,
    close() {
      client.end();
      // A dead connection never acknowledges the close.
      socket.unref();
      setTimeout(() => socket.destroy(), CLOSE_WITHIN_MS).unref();
    },
  };
}

/** `signal` closes the connection, also after this has resolved. */
export async function connectSsh(
  login: Login,
  platform: Platform,
  signal?: AbortSignal,
): Promise<SshConnection> {
  const socket = connect({ host: login.host, port: login.port, noDelay: true, signal }).on('error', () => {});
  const timer = setTimeout(() => socket.destroy(new Error('it does not answer')), CONNECT_WITHIN_MS);
  try {
    await once(socket, 'connect');
    return await signIn(socket, login, platform);
  } catch (error) {
    socket.destroy();
    if (error instanceof Failure) throw error;
    const detail = errorCode(error) || errorMessage(error).slice(0, 200);
    throw new Failure(advise('unreachable', { name: login.host, detail }), { transient: true });
  } finally {
    clearTimeout(timer);
  }
}

/** A shell that closes its connection with it. */
export async function soleShell(connection: SshConnection): Promise<Shell> {
  try {
    return { ...(await connection.shell()), close: () => connection.close() };
  } catch (error) {
    connection.close();
    throw error;
  }
}
