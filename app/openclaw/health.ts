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

/** Asked first because it is far cheaper than loading Node's HTTP client, which `status` would pay for each time. */
export const isListening = (port: number, timeoutMs: number) =>
  new Promise<boolean>((resolve) => {
    const socket = connect({ host: HOST, port, timeout: timeoutMs });
    const answer = (listening: boolean) => () => {
      socket.destroy();
      resolve(listening);
    };
    socket.on('connect', answer(true)).on('error', answer(false)).on('timeout', answer(false));
  });

async function get({ port, tls }: Endpoint, path: string, timeoutMs: number): Promise<string | null> {
  const client = await (tls ? import('node:https') : import('node:http'));
  return new Promise((resolve) => {
    // The gateway's certificate is self-signed, and nothing is sent but the path.
    const options = {
      host: HOST,
      port,
      path,
      agent: false,
      rejectUnauthorized: false,
      signal: AbortSignal.timeout(timeoutMs),
    };
    const request = client.get(options, (response) => {
      let body = '';
      response.setEncoding('utf8').on('data', (text: string) => {
        if ((body += text).length > MAX_REPLY_BYTES) request.destroy();
      });
      response.on('error', () => resolve(null)).on('close', () => resolve(body));
    });
    request.on('error', (error) => resolve(error.name === 'AbortError' ? null : ''));
  });
}

/** Null if no gateway is there. */
export async function probe(endpoint: Endpoint, timeoutMs = 1_500): Promise<Health | null> {
  if (!(await isListening(endpoint.port, timeoutMs))) return null;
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
