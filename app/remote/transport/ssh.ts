// A connection over SSH, through whatever jump hosts the user's config names.
import { Socket } from 'node:net';
import type { Client } from 'ssh2';
import type { Secret, ServerAddress } from '../../manager/api';
import type { Platform } from '../../openclaw/platform';
import { enter, type Entered, type Trust } from './handshake';
import { findRoute, type Endpoint } from './route';
import type { Shell } from './shell';

const CLOSE_WITHIN_MS = 2_000;

export interface Login extends Trust {
  address: ServerAddress;
}

export interface SshConnection {
  /** Opens one more channel that runs `sh`, and rejects if the server refuses it. Closing it leaves the others open. */
  shell(): Promise<Shell>;
  /** Resolves once the connection has ended, for whatever reason. */
  ended: Promise<void>;
  /** Closes every shell, the connection and its jump hosts. */
  close(): void;
}

export interface HostKey extends Endpoint {
  fingerprint: string;
}

/** What a sign-in took, on the server and on its jump hosts. */
export interface SignedIn {
  hostKeys: HostKey[];
  secrets: Secret[];
}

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

function leave(hosts: Entered[]): void {
  for (const { client } of [...hosts].reverse()) client.end();
  // A dead connection never acknowledges the close. All the others run inside the first.
  const first = hosts[0]?.stream;
  if (first instanceof Socket) first.unref();
  else setImmediate(() => first?.destroy());
  setTimeout(() => first?.destroy(), CLOSE_WITHIN_MS).unref();
}

/** `signal` closes the connection, also after this has resolved. */
export async function connectSsh(
  login: Login,
  platform: Platform,
  signal?: AbortSignal,
): Promise<SshConnection & SignedIn> {
  const hosts: Entered[] = [];
  const abort = () => hosts[0]?.stream.destroy();
  const close = () => {
    signal?.removeEventListener('abort', abort);
    leave(hosts);
  };
  try {
    for (const hop of await findRoute(login.address, platform, signal))
      hosts.push(await enter(hop, hosts.at(-1), login, platform, signal));
    signal?.throwIfAborted();
  } catch (error) {
    close();
    throw error;
  }
  signal?.addEventListener('abort', abort);
  const ended = new Promise<void>((resolve) => {
    // A client reports an error only when it cannot go on, as after its last keep-alive.
    for (const { client } of hosts)
      client
        .on('end', resolve)
        .on('close', resolve)
        .on('error', () => resolve());
  });
  void ended.then(close);
  const { client } = hosts.at(-1) as Entered;
  return {
    shell: () => openShell(client),
    ended,
    close,
    hostKeys: hosts.map(({ hop, hostKey }) => ({ ...hop.knownAs, fingerprint: hostKey })),
    secrets: hosts.flatMap(({ secrets }) => secrets),
  };
}
