// An app that calls the stand-in by hand, on a clock that the test moves.
import { FeishuStandIn } from './feishu';
import type { Fields, Switches } from './protocol';

export const markdown = (id: string, content = 'text') => ({ tag: 'markdown', element_id: id, content });

export const cardOf = (...elements: object[]) => ({
  schema: '2.0',
  config: { streaming_mode: true },
  body: { elements },
});

export function testApp(switches: Partial<Switches> = {}) {
  let now = 0;
  const pass = (ms: number) => void (now += ms);
  const clock = { now: () => now, sleep: (ms: number) => Promise.resolve(pass(ms)) };
  const feishu = new FeishuStandIn({ clock, switches });

  function request(line: string, body?: Fields, token = feishu.token('cli_a')) {
    const [method = '', path] = line.split(' ');
    return feishu.handle({
      method,
      url: `/open-apis${path}`,
      headers: { authorization: `Bearer ${token}` },
      body,
    });
  }
  const code = async (...args: Parameters<typeof request>) => (await request(...args)).body.code;
  const create = (card: object) =>
    request('POST /cardkit/v1/cards', { type: 'card_json', data: JSON.stringify(card) });
  const send = (type: string, content: object, more: Fields = {}) =>
    request('POST /im/v1/messages?receive_id_type=chat_id', {
      receive_id: 'oc_a',
      msg_type: type,
      content: JSON.stringify(content),
      ...more,
    });

  /** A streaming card in the chat. Each write resolves to Feishu's code. */
  async function open(card: object = cardOf(markdown('content'))) {
    const id = String((await create(card)).body.data?.card_id);
    await send('interactive', { type: 'card', data: { card_id: id } });
    let sequence = 0;
    const write = (method: string, path: string, body: Fields = {}) =>
      code(`${method} /cardkit/v1/cards/${id}${path}`, { sequence: ++sequence, ...body });
    return {
      id,
      write,
      stream: (content: string, more: Fields = {}) =>
        write('PUT', '/elements/content/content', { content, ...more }),
      batch: (...actions: object[]) => write('POST', '/batch_update', { actions: JSON.stringify(actions) }),
      setStreaming: (on: boolean) =>
        write('PATCH', '/settings', { settings: JSON.stringify({ config: { streaming_mode: on } }) }),
      view: () => feishu.visible()[0]?.card,
    };
  }
  return { feishu, pass, request, code, create, send, open };
}
