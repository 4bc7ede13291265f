// Replaces this process's network with the stand-in. It works below HTTP, so that it serves whichever client a build uses.
import type { EventEmitter } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { syncBuiltinESMExports } from 'node:module';
import { Socket } from 'node:net';
import { duplexPair } from 'node:stream';
import { text } from 'node:stream/consumers';
import tls from 'node:tls';
import type { FeishuStandIn } from '../../../patches/stand-in/feishu';

/** An address, so that nothing is looked up. No connection to it is ever made. */
export const STAND_IN_DOMAIN = 'https://127.0.0.1';

const SOCKET_OPTIONS = ['setNoDelay', 'setKeepAlive', 'setTimeout', 'ref', 'unref'];

export function replaceNetwork(feishu: FeishuStandIn): void {
  async function answer(request: IncomingMessage, response: ServerResponse) {
    const {
      method = '',
      url = '',
      headers: { authorization },
    } = request;
    const { status, headers, body } = await feishu.handle({
      method,
      url,
      headers: { authorization },
      body: await text(request),
    });
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  }
  const server: EventEmitter = createServer((request, response) => {
    answer(request, response).catch(() => response.destroy());
  });

  function connect() {
    const [clientEnd, serverEnd] = duplexPair();
    for (const end of [clientEnd, serverEnd]) {
      Object.assign(end, Object.fromEntries(SOCKET_OPTIONS.map((name) => [name, () => end])));
    }
    server.emit('connection', serverEnd);
    setImmediate(() => clientEnd.emit('secureConnect'));
    return clientEnd;
  }
  Object.assign(tls, { connect });
  syncBuiltinESMExports();

  Socket.prototype.connect = function (this: Socket) {
    process.nextTick(() => this.destroy(new Error('A rehearsal makes no connections.')));
    return this;
  };
}
