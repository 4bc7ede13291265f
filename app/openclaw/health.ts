// Probes the gateway's `/readyz` on loopback. That takes milliseconds, where its CLI takes seconds.
import { connect } from 'node:net';
import { dig, digList, parseJson } from '../common/read';

export interface Endpoint {
  port: number;
  tls: boolean;
}

export interface Health {
  /** What is not ready: channel ids, or a phase such as start-up. Null if the gateway is too busy to say. */
  failing: string[] | null;
  startedAt: number | null;
}

const HOST = '127.0.0.1';
const MAX_REPLY_BYTES = 65_536;

export const isListening = (port: number, timeoutMs: number) =>
  new Promise<boolean>((resolve) => {
    const socket = connect({ host: HOST, port, timeout: timeoutMs });
    const answer = (listening: boolean) => () => {
      socket.destroy();
      resolve(listening);
    };
    socket.on('connect', answer(true)).on('error', answer(false)).on('timeout', answer(false));
  });

/**
 * The reply's body. Null if something took the connection and has not answered in time.
 *
 * Node's HTTP client would add a tenth to `status`. In HTTP/1.0, the body is simply all that follows the headers.
 */
async function get({ port, tls }: Endpoint, path: string, timeoutMs: number): Promise<string | null> {
  // The gateway's certificate is self-signed, and nothing is sent but the path.
  const socket = tls
    ? (await import('node:tls')).connect({ host: HOST, port, rejectUnauthorized: false })
    : connect({ host: HOST, port });
  return new Promise((resolve) => {
    let reply = '';
    const timer = setTimeout(() => {
      resolve(socket.connecting ? '' : null);
      socket.destroy();
    }, timeoutMs);
    socket.setEncoding('utf8').on('data', (text: string) => {
      if ((reply += text).length > MAX_REPLY_BYTES) socket.destroy();
    });
    socket.on('end', () => socket.destroy()).on('error', () => resolve(''));
    socket.on('close', () => {
      clearTimeout(timer);
      resolve(/\r\n\r\n(.*)/s.exec(reply)?.[1] ?? '');
    });
    socket.write(`GET ${path} HTTP/1.0\r\nHost: ${HOST}:${port}\r\n\r\n`);
  });
}

/** Null if no gateway is there. */
export async function probe(endpoint: Endpoint, timeoutMs = 1_500): Promise<Health | null> {
  const body = await get(endpoint, '/readyz', timeoutMs);
  if (body === null) return { failing: null, startedAt: null };
  const json = parseJson(body);
  const [ready, uptimeMs] = [dig(json, 'ready'), dig(json, 'uptimeMs')];
  if (typeof ready !== 'boolean') return null;
  const named = digList(json, 'failing').map(String);
  return {
    // Through Docker's port mapping we are not a local caller, and get no names.
    failing: ready || named.length > 0 ? named : ['gateway'],
    startedAt: typeof uptimeMs === 'number' ? Date.now() - uptimeMs : null,
  };
}

/** The gateway itself is up: no more than a channel is failing. */
export const isServing = (health: Health | null, config: unknown): boolean =>
  health?.failing?.every((name) => dig(config, 'channels', name) !== undefined) ?? false;

/** The gateway knows of no trouble with Feishu, which is less than being connected: see connection.ts. */
export const isFeishuReady = (health: Health | null, config: unknown): boolean =>
  isServing(health, config) && !health?.failing?.includes('feishu');
