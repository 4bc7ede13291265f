import { expect, it } from 'vitest';
import { isConsoleLink } from './links';

it.each([
  ['https://open.feishu.cn/app/cli_1/auth?q=cardkit%3Acard%3Awrite', true],
  ['https://open.larksuite.com/app', true],
  ['http://open.feishu.cn/app', false],
  ['https://open.feishu.cn.invalid/app', false],
  ['https://open.feishu.cn@other.invalid/', false],
  ['file:///open.feishu.cn/', false],
])('%s: %s', (url, opens) => expect(isConsoleLink(url)).toBe(opens));
