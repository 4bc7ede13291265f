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

  it('spends the quota on metered calls that succeed, and then answers HTTP 429', async () => {
    const { code, create, request } = testApp({ quota: 1 });
    const contact = 'GET /contact/v3/users/ou_a';
    expect([(await create({})).body.code, await code(contact), await code(INFO)]).toEqual([300307, 0, 0]);
    expect(await request(INFO)).toMatchObject({ status: 429, body: { code: 99991403 } });
    expect(await code(contact)).toBe(0);
  });

  it('lists the scopes, and names those that a call lacks with a link to grant them', async () => {
    const { feishu, request, send } = testApp();
    feishu.scopes.withdraw('im:message');
    feishu.scopes.unlist('im:message:send_as_bot', 'im:resource');
    expect((await request('GET /application/v6/scopes')).body.data.scopes).toMatchObject([
      { scope_name: 'cardkit:card:write', grant_status: 1 },
      { scope_name: 'im:message', grant_status: 2 },
    ]);
    const { code, error } = (await send('text', { text: 'a' })).body;
    expect([code, error.permission_violations[0].subject]).toEqual([99991672, 'im:message']);
    expect(error.helps[0].url).toContain('/app/cli_a/auth?q=im:message,');
    feishu.scopes.grant('im:message:send');
    expect((await send('text', { text: 'a' })).body.code).toBe(0);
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
