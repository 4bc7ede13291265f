// What the command says of answers that a stopped bot still owes. real-bot.slow.test.ts has a running one.
import { expect, it } from 'vitest';
import { cliWith } from '../support/home';
import { OWED_TEXT, writeOwed } from '../support/owed';
import { scratchHome } from '../support/scratch';
import { json } from './helpers';

it('says how many it has deleted, and never their text', async () => {
  const home = scratchHome();
  const { stateDir } = await home.addPlugin();
  async function installAndOwe(...jobs) {
    await home.cli('install');
    for (const job of jobs) writeOwed(stateDir, { job });
  }

  await installAndOwe('a', 'b');
  const { stdout, stderr, exitCode } = await home.cli('rollback');
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining('2 answers had not reached Feishu')]);
  expect(stdout + stderr).not.toContain(OWED_TEXT);
  expect((await home.cli('usage')).stdout).toMatch(/this month +0 +0 +0 +2/);
  expect((await home.cli('activity')).stdout).toContain('Delete undelivered answers (2)');

  await installAndOwe('a');
  expect((await cliWith({ ...home.env, LC_ALL: 'zh_CN.UTF-8' })('remove')).stderr).toContain('有 1 条回复');

  await installAndOwe('a');
  expect(await json(home, 'remove')).toMatchObject({
    exitCode: 0,
    discarded: 1,
    results: [{ discarded: 1 }],
  });
});
