import { expect, it } from 'vitest';
import { grantLink, lackingIn } from './scopes';

it('counts only what is granted to the app itself, and any one scope for a need', () => {
  const listed = [
    { scope_name: 'cardkit:card:write', grant_status: 1, scope_type: 'user' },
    { scope_name: 'im:message:send', grant_status: 1 },
    { scope_name: 'im:resource', grant_status: 2, scope_type: 'tenant' },
    null,
  ];
  expect(lackingIn(listed)).toEqual(['card', 'recall', 'upload']);
});

it.each([
  ['cli_a1', false, 'https://open.feishu.cn/app/cli_a1/auth?q=a%3Ab%2Cc&op_from=openapi'],
  ['cli_a1', true, 'https://open.larksuite.com/app/cli_a1/auth?q=a%3Ab%2Cc&op_from=openapi'],
  ['cli_a1/../other', false, 'https://open.feishu.cn/app'],
  [null, true, 'https://open.larksuite.com/app'],
])('links %s only to the console', (appId, isLark, link) => {
  expect(grantLink({ appId, isLark }, ['a:b', 'c'])).toBe(link);
});
