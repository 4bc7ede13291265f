// The window for machines with no desktop: the renderer's files and the manager's API, on loopback.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { MAX_REQUEST_BYTES, MIB } from '../common/limits';
import type { Manager } from '../manager/api';
import { dispatch } from '../manager/dispatch';
import { readAsset, SECURITY_HEADERS } from './assets';
import { carriesToken, isFromOwnOrigin } from './guard';

const CALL_PREFIX = '/api/call/';

export interface ServeOptions {
  manager: Manager;
  /** The package's folder, which holds dist/renderer. */
  root: string;
  /** 0 takes any free port. */
  port: number;
}

export interface ServedWindow {
  /** Holds the token, so it is a secret. */
  url: string;
  /** Lets a write that is under way finish first. */
  close(): Promise<void>;
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { ...SECURITY_HEADERS, 'Content-Type': 'text/plain; charset=utf-8' });
  response.end(`${reason}\n`);
}

async function answerCall(
  manager: Manager,
  method: string,
  request: IncomingMessage,
  response: ServerResponse,
) {
  // Node reads no more than the declared length, so this bounds the body before any of it is kept.
  const length = request.headers['content-length'];
  if (length === undefined) return refuse(response, 411, 'The request must state its length.');
  if (Number(length) > MAX_REQUEST_BYTES)
    return refuse(response, 413, `The request is larger than ${Math.ceil(MAX_REQUEST_BYTES / MIB)} MiB.`);
  const body = await json(request).catch(() => undefined);
  if (body === undefined) return refuse(response, 400, 'The request is not JSON.');
  const result = await dispatch(manager, method, body);
  response.writeHead(200, { ...SECURITY_HEADERS, 'Content-Type': 'application/json' });
  response.end(JSON.stringify(result));
}

/** One JSON object a line, for as long as the page listens. */
function streamEvents(manager: Manager, response: ServerResponse): void {
  const unsubscribe = manager.subscribe((event) => response.write(`${JSON.stringify(event)}\n`));
  response.on('close', unsubscribe);
  response.writeHead(200, { ...SECURITY_HEADERS, 'Content-Type': 'application/x-ndjson' });
  response.flushHeaders();
}

/** A browser paints before any script has run, so the page itself says which theme was chosen. */
async function inTheme(manager: Manager, page: Buffer): Promise<Buffer | string> {
  const preferences = await manager.preferences({});
  if (!preferences.ok || preferences.value.theme === 'system') return page;
  return page.toString().replace('<html', `<html data-theme="${preferences.value.theme}"`);
}

/** Rejects with Node's own error, such as EADDRINUSE, if it cannot listen. */
export async function serveWindow({ manager, root, port }: ServeOptions): Promise<ServedWindow> {
  const token = randomBytes(32).toString('base64url');

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!isFromOwnOrigin(request.headers))
      return refuse(response, 403, 'Only its own page may use this server.');
    const [path = ''] = (request.url ?? '').split('?');
    if (path.startsWith('/api/')) {
      if (!carriesToken(request.headers, token)) {
        return refuse(response, 401, 'Open the whole address that `feishu-patch ui` printed.');
      }
      if (request.method === 'GET' && path === '/api/events') return streamEvents(manager, response);
      if (request.method === 'POST' && path.startsWith(CALL_PREFIX)) {
        return answerCall(manager, path.slice(CALL_PREFIX.length), request, response);
      }
    }
    const asset = request.method === 'GET' ? await readAsset(root, path) : null;
    if (!asset) return refuse(response, 404, 'Not found.');
    response
      .writeHead(200, asset.headers)
      .end(path === '/' ? await inTheme(manager, asset.body) : asset.body);
  }

  const server = createServer((request, response) => {
    route(request, response).catch(() => response.destroy());
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const stopWatching = manager.watch();

  return {
    // A browser sends the fragment to no server and puts it in no Referer.
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/#token=${token}`,
    async close() {
      stopWatching();
      const closed = new Promise((resolve) => server.close(resolve));
      await manager.idle();
      // Lets that write's answer go out.
      await setImmediate();
      server.closeAllConnections();
      await closed;
    },
  };
}
