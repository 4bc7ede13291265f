// The stand-in for Feishu, served over HTTPS as the plugin demands.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import { generate } from 'selfsigned';
import { digText, parseJson } from '../../app/common/read';
import type { FeishuStandIn } from '../../patches/stand-in/feishu';
import { ConnectionLost } from '../../patches/stand-in/protocol';
import { LongConnection } from './long-connection';
import { listen, readBody, type Listening } from './serve';

export interface FeishuServer extends Listening {
  /** Self-signed, in PEM. */
  certificate: string;
  connection: LongConnection;
  /** When the last call was answered; now, while one is in flight. */
  lastActiveAt(): number;
}

/** An upload's fields. An image is given in base64, and a file as text, which suits those that tests look into. */
async function formFields(request: IncomingMessage, type: string): Promise<Record<string, string>> {
  const raw = Buffer.concat((await request.toArray()) as Buffer[]).toString('latin1');
  // Plugins before 2026.9 send an image with no file name, and such a part would be read as text.
  const body = Buffer.from(
    raw.replace('; name="image"\r\n', '; name="image"; filename="image"\r\n'),
    'latin1',
  );
  const form = await new Response(body, { headers: { 'content-type': type } }).formData();
  const fields: Record<string, string> = {};
  for (const [name, value] of form) {
    const bytes = typeof value === 'string' ? Buffer.from(value) : Buffer.from(await value.arrayBuffer());
    fields[name] = bytes.toString(name === 'image' ? 'base64' : 'utf8');
  }
  return fields;
}

async function answer(feishu: FeishuStandIn, request: IncomingMessage, response: ServerResponse) {
  const type = request.headers['content-type'] ?? '';
  const { status, headers, body } = await feishu.handle({
    method: request.method ?? '',
    url: request.url ?? '',
    headers: { authorization: request.headers.authorization },
    body: type.startsWith('multipart/') ? await formFields(request, type) : await readBody(request),
  });
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

async function directToSocket(
  connection: LongConnection,
  request: IncomingMessage,
  response: ServerResponse,
) {
  const appId = digText(parseJson(await readBody(request)), 'AppID') ?? '';
  response
    .writeHead(200, { 'content-type': 'application/json' })
    .end(JSON.stringify(connection.endpoint(appId)));
}

export async function serveFeishu(feishu: FeishuStandIn): Promise<FeishuServer> {
  const pems = await generate([{ name: 'commonName', value: 'Feishu stand-in' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
  });
  const connection = await new LongConnection().listen();
  let inFlight = 0;
  let answeredAt = 0;
  const server = createServer({ key: pems.private, cert: pems.cert }, (request, response) => {
    inFlight += 1;
    const answered =
      request.url === '/callback/ws/endpoint'
        ? directToSocket(connection, request, response)
        : answer(feishu, request, response);
    void answered
      .catch((error: unknown) => {
        response.destroy();
        if (!(error instanceof ConnectionLost) && request.complete) throw error;
      })
      .finally(() => {
        inFlight -= 1;
        answeredAt = Date.now();
      });
  });
  // Closing an idle connection just as a slow client reuses it would be a fault that no test asked for.
  server.keepAliveTimeout = 0;
  const { port, close } = await listen(server);
  return {
    port,
    close() {
      close();
      connection.close();
    },
    connection,
    certificate: pems.cert,
    lastActiveAt: () => (inFlight > 0 ? Date.now() : answeredAt),
  };
}
