// Feishu's long connection: the plugin asks where to connect, and then gets its events over a WebSocket.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { WebSocketServer, type WebSocket } from 'ws';
import type { Fields } from '../../patches/stand-in/protocol';
import { appIdOf } from './config';
import { decodeFrame, encodeFrame } from './frames';
import { listen, type Listening } from './serve';

/** Feishu tells its clients how to behave, in seconds. These come back sooner than the real ones. */
const CLIENT_CONFIG = { PingInterval: 120, ReconnectCount: -1, ReconnectInterval: 1, ReconnectNonce: 0 };

/** One connection's life, in milliseconds since the epoch. */
export interface Span {
  appId: string;
  openedAt: number;
  closedAt?: number;
}

export class LongConnection {
  /** Turns new connections away. Those that are open stay, unless they are dropped. */
  isRefusing = false;
  refusals = 0;
  readonly spans: Span[] = [];
  readonly #sockets = new Map<WebSocket, Span>();
  /** The SDK loses an event that arrives together with the handshake. Its first ping shows that it is past that. */
  readonly #pinged = new WeakSet<WebSocket>();
  #listening: Listening | undefined;

  async listen(): Promise<this> {
    const server = createServer();
    new WebSocketServer({ server }).on('connection', (socket, { url = '' }) =>
      this.#accept(socket, new URL(url, 'ws://127.0.0.1').searchParams.get('device_id') ?? ''),
    );
    this.#listening = await listen(server);
    return this;
  }

  /** The answer to an app that asks where to connect. */
  endpoint(appId: string): Fields {
    if (this.isRefusing) {
      this.refusals += 1;
      return { code: 1, msg: 'system busy', data: {} };
    }
    const URL = `ws://127.0.0.1:${this.#listening?.port}/?device_id=${appId}&service_id=1`;
    return { code: 0, data: { URL, ClientConfig: CLIENT_CONFIG } };
  }

  isOpen(appId = appIdOf()): boolean {
    return this.#socketOf(appId) !== undefined;
  }

  /** For how long an app has had no connection, between a moment and now. */
  offlineMs(since: number, appId = appIdOf()): number {
    const now = Date.now();
    let [offline, coveredTo] = [0, since];
    for (const { openedAt, closedAt = now } of this.spans.filter((span) => span.appId === appId)) {
      offline += Math.max(0, openedAt - coveredTo);
      coveredTo = Math.max(coveredTo, closedAt);
    }
    return offline + now - coveredTo;
  }

  /** Cuts every connection, as a network fault would. */
  drop(): void {
    for (const socket of this.#sockets.keys()) socket.terminate();
  }

  /** Resolves with what the plugin's handler returned, once the plugin has acknowledged the event. */
  push(appId: string, event: Fields): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const socket = this.#socketOf(appId);
      if (!socket) throw new Error(`The app ${appId} has no long connection.`);
      const id = randomUUID();
      const onClose = () => reject(new Error('The long connection closed before the event was taken.'));
      const onMessage = (bytes: Buffer) => {
        const { headers, payload } = decodeFrame(bytes);
        if (headers.message_id !== id) return;
        socket.off('message', onMessage).off('close', onClose);
        const { code, data } = JSON.parse(payload) as { code: number; data?: string };
        if (code === 200) resolve(data && JSON.parse(Buffer.from(data, 'base64').toString()));
        else reject(new Error(`The plugin answered the event with ${code}.`));
      };
      socket.on('message', onMessage).on('close', onClose);
      const headers = { type: 'event', message_id: id, trace_id: id, sum: '1', seq: '0' };
      socket.send(encodeFrame({ headers, payload: JSON.stringify(event) }));
    });
  }

  close(): void {
    this.drop();
    this.#listening?.close();
  }

  #socketOf(appId: string): WebSocket | undefined {
    return [...this.#sockets].findLast(
      ([socket, span]) => span.appId === appId && this.#pinged.has(socket),
    )?.[0];
  }

  #accept(socket: WebSocket, appId: string): void {
    const span: Span = { appId, openedAt: Date.now() };
    this.spans.push(span);
    this.#sockets.set(socket, span);
    // Each event that awaits its acknowledgement listens.
    socket.setMaxListeners(0);
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      span.closedAt = Date.now();
      this.#sockets.delete(socket);
    });
    socket.on('message', (bytes: Buffer) => {
      if (decodeFrame(bytes).headers.type !== 'ping') return;
      this.#pinged.add(socket);
      socket.send(encodeFrame({ headers: { type: 'pong' }, payload: JSON.stringify(CLIENT_CONFIG) }));
    });
  }
}
