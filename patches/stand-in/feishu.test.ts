import { describe, expect, it } from 'vitest';
import { ConnectionLost } from './protocol';
import { cardOf, markdown, testApp } from './test-app';

const INFO = 'GET /bot/v3/info';
const CARD = cardOf(markdown('content'));

describe('access', () => {
  it('grants a token that lasts two hours, or until it is revoked', async () => {
    const { feishu, request, code, pass } = testApp();
    const grant = async () =>
      (await request('POST /auth/v3/tenant_access_token/internal', { app_id: 'cli_b', app_secret: 's' })).body
        .tenant_access_token;
    const first = await grant();
    expect(await grant()).toBe(first);
    expect(await code(INFO, {}, first)).toBe(0);
    pass(7_200_000);
    expect(await code(INFO, {}, first)).toBe(99991663);
    const second = await grant();
    expect(await code(INFO, {}, second)).toBe(0);
    feishu.revokeTokens();
    expect(await code(INFO, {}, second)).toBe(99991663);
  });

  it('refuses a call with no token', async () => {
    const { body } = await testApp().feishu.handle({ method: 'GET', url: '/open-apis/bot/v3/info' });
    expect(body.code).toBe(99991661);
  });

  it('spends the quota', async () => {
    const { code } = testApp({ quota: 1 });
    expect([await code(INFO), await code(INFO)]).toEqual([0, 99991403]);
  });

  it.each([200, 400] as const)(
    'without the scope refuses cards, under HTTP %i, but not messages',
    async (status) => {
      const { create, send } = testApp({ cardScope: false, errorStatus: status });
      expect(await create(CARD)).toMatchObject({ status, body: { code: 99991672 } });
      expect((await send('text', { text: 'a' })).body.code).toBe(0);
    },
  );

  it('limits an endpoint to 50 calls a second and 1,000 a minute, and says when to come back', async () => {
    const { create, pass } = testApp();
    for (let second = 0; second < 20; second++) {
      for (let i = 0; i < 50; i++) expect((await create(CARD)).status).toBe(200);
      expect(await create(CARD)).toMatchObject({ status: 429, headers: { 'x-ogw-ratelimit-reset': '1' } });
      pass(1000);
    }
    expect(await create(CARD)).toMatchObject({ status: 429, headers: { 'x-ogw-ratelimit-reset': '40' } });
  });
});

describe('injected faults', () => {
  it.each([
    [{}, 'text', 0],
    [{ spent: true }, 'text', 200770],
    [{ landed: true }, 'new', 200770],
  ])('a refusal with %j leaves "%s", and its replay gets %i', async (kind, text, replay) => {
    const { feishu, open } = testApp();
    const card = await open();
    const write = () => card.stream('new', { sequence: 1, uuid: 'u' });
    feishu.fault = () => ({ kind: 'refuse', code: 300308, ...kind });
    expect(await write()).toBe(300308);
    expect(card.view().text).toBe(text);
    feishu.fault = () => undefined;
    expect(await write()).toBe(replay);
  });

  it.each([
    ['lose', true],
    ['drop', false],
  ] as const)('"%s" breaks the connection, with applied %s', async (kind, applied) => {
    const { feishu, send } = testApp();
    feishu.fault = () => ({ kind });
    await expect(send('text', { text: 'a' })).rejects.toThrow(ConnectionLost);
    expect(feishu.calls).toMatchObject([{ applied }]);
    expect(feishu.visible()).toHaveLength(Number(applied));
  });

  it('lets a later write overtake a slow one', async () => {
    const { feishu, open } = testApp();
    const card = await open();
    feishu.fault = ({ body }) =>
      body.content === 'slow' ? { kind: 'slow', ms: 50, before: true } : undefined;
    expect(await Promise.all([card.stream('slow'), card.stream('quick')])).toEqual([300317, 0]);
  });
});
