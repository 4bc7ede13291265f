import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeFile } from '../../../e2e/support/home';
import { scratchHome } from '../../../e2e/support/scratch';
import { configuredHosts } from './ssh-config';

it('offers each host that can be reached directly, and runs nothing', async () => {
  const home = scratchHome();
  const keyFile = writeFile(join(home.path, '.ssh', 'cloud.pem'), '');
  const ran = join(home.path, 'ran');
  const config = `\ufeffHost cloud 云
  HostName 203.0.113.7
  port=2222
  IdentityFile ~/.ssh/missing
  IdentityFile ~/.ssh/cloud.pem
Host inner
  ProxyJump cloud
Match exec "touch '${ran}'"
  Port 1
Host nas
Host *
  User bot
`;
  writeFile(join(home.path, '.ssh', 'config'), config.replaceAll('\n', '\r\n'));
  const cloud = { host: '203.0.113.7', port: 2222, user: 'bot', keyFile };
  expect(await configuredHosts(home.platform)).toEqual([
    { alias: 'cloud', ...cloud },
    { alias: '云', ...cloud },
    { alias: 'nas', host: 'nas', port: 22, user: 'bot' },
  ]);
  expect(existsSync(ran)).toBe(false);
});
