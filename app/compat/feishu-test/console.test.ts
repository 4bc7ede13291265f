import { expect, it } from 'vitest';
import { callbackGuide, grantLink } from './console';

it.each([
  ['cli_a1', false, 'https://open.feishu.cn/app/cli_a1/auth?q=a%3Ab%2Cc&op_from=openapi'],
  ['cli_a1', true, 'https://open.larksuite.com/app/cli_a1/auth?q=a%3Ab%2Cc&op_from=openapi'],
  ['cli_a1/../other', false, 'https://open.feishu.cn/app'],
  [null, true, 'https://open.larksuite.com/app'],
])('links %s only to the console', (appId, isLark, link) => {
  expect(grantLink({ appId, isLark }, ['a:b', 'c'])).toBe(link);
});

it.each([
  [{ isLark: false, isWebhook: false }, 'open.feishu.cn', 'persistent connection', '使用长连接接收回调'],
  [{ isLark: true, isWebhook: true }, 'open.larksuite.com', 'Request URL', '将回调发送至开发者服务器'],
])('gives the steps to subscribe for an account with %j', (app, host, en, zh) => {
  const { steps, link } = callbackGuide({ appId: 'cli_a1', ...app });
  expect(link).toBe(`https://${host}/app/cli_a1/event?tab=callback`);
  expect(steps[1]).toEqual({ en: expect.stringContaining(en), zh: expect.stringContaining(zh) });
});
