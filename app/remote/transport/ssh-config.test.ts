import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeFile } from '../../../e2e/support/home';
import { scratchHome } from '../../../e2e/support/scratch';
import { savedHosts } from './ssh-config';

it('lists the hosts of the config and of the files that it includes, and runs nothing', async () => {
  const home = scratchHome();
  const ran = join(home.path, 'ran');
  const config = `\ufeffInclude conf.d/*.conf "~/my hosts" missing config
Host cloud 云 # a comment
  HostName 203.0.113.7
host=inner
  ProxyJump cloud
Match exec "touch '${ran}'"
  Include "unclosed
Host * !old *.corp -v
`;
  writeFile(join(home.path, '.ssh', 'config'), config.replaceAll('\n', '\r\n'));
  writeFile(join(home.path, '.ssh', 'conf.d', 'work.conf'), 'Host work cloud\n');
  writeFile(join(home.path, '.ssh', 'conf.d', 'work.conf.old'), 'Host retired\n');
  writeFile(join(home.path, 'my hosts'), 'Host nas\n');
  expect(await savedHosts(home.platform)).toEqual(['work', 'cloud', 'nas', '云', 'inner']);
  expect(existsSync(ran)).toBe(false);
});
