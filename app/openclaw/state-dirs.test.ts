import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeFile } from '../../e2e/support/home';
import { machine } from '../../e2e/support/made-up-machine';

it.each(['linux', 'darwin', 'win32'])('finds the default, profile, dev and legacy dirs on %s', async (os) => {
  const { home, folder, find } = machine(os);
  const [standard, dev, work, legacy] = ['.openclaw', '.openclaw-dev', '.openclaw-work', '.clawdbot'].map(
    (name) => folder(home, name),
  );
  expect(await find()).toMatchObject([
    { path: standard, source: 'default' },
    { path: dev, source: 'profile' },
    { path: work, source: 'profile' },
    { path: legacy, source: 'legacy', superseded: true },
  ]);
});

it('follows the environment’s overrides', async () => {
  const { root, home, find } = machine('linux');
  const paths = async (env) => (await find(env)).map(({ path }) => path);
  expect(await paths({ OPENCLAW_STATE_DIR: '~/bot' })).toContain(join(home, 'bot'));
  expect(await paths({ OPENCLAW_HOME: join(root, 'srv') })).toContain(join(root, 'srv', '.openclaw'));
  expect(await paths({ OPENCLAW_CONFIG_PATH: join(root, 'conf', 'bot.json') })).toContain(join(root, 'conf'));
  expect(await paths({ OPENCLAW_PROFILE: 'work' })).toEqual([join(home, '.openclaw')]);
});

it('looks in the home of the user behind sudo', async () => {
  const { root, find } = machine('linux');
  writeFile(join(root, 'etc', 'passwd'), 'root:x:0:0::/root:/bin/sh\nbot:x:1000:1000::/srv/bot:/bin/sh\n');
  expect((await find({ SUDO_USER: 'bot' })).map(({ path }) => path)).toContain(
    join(root, 'srv', 'bot', '.openclaw'),
  );
});
