import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { generate } from 'selfsigned';
import { expect, it, onTestFinished } from 'vitest';
import { DEAD_PORT } from '../../e2e/support/home';
import { probe } from './health';

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

/** In two writes, which HTTP/1.1 would send as chunks. */
function notReady(_, response) {
  response.writeHead(503).write('{"ready":false,');
  response.end('"failing":["飞书"]}');
}

it('reads a reply that comes in parts, with TLS and without', async () => {
  const { private: key, cert } = await generate();
  for (const [tls, server] of [
    [false, createServer(notReady)],
    [true, createTlsServer({ key, cert }, notReady)],
  ])
    expect(await probe({ port: await portOf(server), tls }, 60_000)).toEqual({
      failing: ['飞书'],
      startedAt: null,
    });
});

it('finds no gateway on a closed port, in a web page, or in a reply with no end', async () => {
  const page = createServer((_, response) => response.end('<html></html>'));
  const endless = createServer((_, response) => response.write('x'.repeat(100_000)));
  for (const port of [DEAD_PORT, await portOf(page), await portOf(endless)])
    for (const tls of [false, true]) expect(await probe({ port, tls }, 60_000)).toBeNull();
});

it('takes one that accepts and says nothing for a busy gateway', async () => {
  const port = await portOf(createServer(() => {}));
  expect(await probe({ port, tls: false }, 500)).toEqual({ failing: null, startedAt: null });
});
