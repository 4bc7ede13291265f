// A finding that is no fault. real-bot.slow.test.ts has it on a real bot.
import { expect, it } from 'vitest';
import { cliWith } from '../support/home';
import { scratchHome } from '../support/scratch';
import { json } from './helpers';

it('is said in both languages, and its fix needs its name and consent', async () => {
  const home = scratchHome();
  const feishu = { appId: 'cli_made_up', dmPolicy: 'allowlist', allowFrom: ['ou_a', 'ou_b'] };
  await home.addPlugin({ config: { channels: { feishu } } });
  expect(await home.cli('doctor', '--fix', '--yes')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/note: Several people.*\n.*forgets[^]*doctor --fix --only shared-history/),
    stderr: '',
  });
  expect(await json(home, 'doctor', '--fix', '--only', 'shared-history')).toMatchObject({
    exitCode: 1,
    fixes: [{ made: false, error: { code: 'fix-needs-consent' } }],
  });
  const inChinese = cliWith({ ...home.env, LC_ALL: 'zh_CN.UTF-8' });
  expect((await inChinese('doctor')).stdout).toMatch(/提示：.*共用一份对话历史/);
  expect(await home.cli('doctor', '--only', 'shared-history')).toMatchObject({ exitCode: 2 });
});
