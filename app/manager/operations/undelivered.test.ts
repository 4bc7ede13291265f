// e2e/cli/real-bot.slow.test.ts has these with the real card.
import { existsSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeFile } from '../../../e2e/support/home';
import { value } from '../../../e2e/support/manager';
import { mockGateway, printed } from '../../../e2e/support/mock-gateway';
import { OWED_TEXT, owedFolder, writeOwed } from '../../../e2e/support/owed';
import { dayOf } from '../../../patches/card/contract/usage';

const PREFLIGHT = 'gateway.restart.preflight';
const DAY_MS = 86_400_000;

/** A bot that runs the card. */
async function setUp() {
  const mock = await mockGateway();
  const { manager, target, plugin } = mock;
  await value(manager.install({ ...(await target()), restart: true }));
  const steps = [];
  manager.subscribe(({ type, step }) => type === 'step' && steps.push(step));
  return {
    ...mock,
    steps,
    owe: (name) => writeOwed(plugin.stateDir, name),
    owed: () => readdirSync(owedFolder(plugin.stateDir)),
    rollBack: async (request = {}) => value(manager.rollback({ ...(await target()), ...request })),
  };
}

it('restarts over answers that are on disk, and waits for one that is not', async () => {
  const { manager, target, commands, owe, owed } = await setUp();
  owe({ job: 'a' });
  const unsaved = owe({ job: 'b', extension: 'unsaved' });
  let questions = 0;
  commands[PREFLIGHT] = () => {
    if (++questions === 2) rmSync(unsaved);
    return printed({ safe: true });
  };
  expect(await value(manager.restart(await target()))).toMatchObject({ result: 'healthy' });
  expect([questions, owed().length]).toEqual([2, 1]);
});

it('lets the card try at a rollback, then deletes and counts the answers that are left', async () => {
  const { manager, target, gateway, owe, owed, rollBack } = await setUp();
  const delivered = owe({ job: 'a' });
  for (const index of [0, 1]) owe({ job: 'b', index });
  owe({ job: 'c', extension: 'unsaved' });
  expect(await rollBack({ dryRun: true })).toMatchObject({ discarded: 0 });
  // New turns are the plugin's already while the card tries.
  manager.subscribe(({ step }) => step === 'deliver' && !gateway.isPatched() && rmSync(delivered));

  const outcome = await rollBack();
  expect([outcome.discarded, owed()]).toEqual([2, []]);
  const activity = await value(manager.activity(await target()));
  expect(activity[0]).toMatchObject({ action: 'discard', discarded: 2 });
  expect((await value(manager.usage(await target()))).total.failures).toBe(2);
  expect(JSON.stringify([outcome, activity])).not.toContain(OWED_TEXT);
});

it('does not wait where nothing is owed, or no card runs to deliver it', async () => {
  const { server, steps, owe, rollBack } = await setUp();
  expect(await rollBack()).toMatchObject({ changed: true, discarded: 0 });
  owe();
  server.close();
  expect(await rollBack()).toMatchObject({ changed: false, discarded: 1 });
  expect(steps).not.toContain('deliver');
});

it('keeps them through an install, and not through an automatic rollback', async () => {
  const { manager, target, commands, gateway, plugin } = await mockGateway();
  const file = writeOwed(plugin.stateDir);
  await value(manager.install(await target()));
  expect(existsSync(file)).toBe(true);
  commands['gateway.restart.request'] = () => {
    gateway.account = { running: !gateway.isPatched(), connected: !gateway.isPatched() };
    return gateway.load();
  };
  expect((await manager.restart(await target())).problem).toMatchObject({ code: 'rolled-back' });
  expect(existsSync(file)).toBe(false);
});

it('deletes nothing through a link in the folder’s place', async () => {
  const { home, plugin, owe, rollBack } = await setUp();
  const elsewhere = join(home.path, 'elsewhere');
  owe();
  renameSync(owedFolder(plugin.stateDir), elsewhere);
  symlinkSync(elsewhere, owedFolder(plugin.stateDir), 'junction');
  expect([(await rollBack()).discarded, readdirSync(elsewhere).length]).toEqual([0, 1]);
});

it('warns of the answers that the card gave up today and yesterday', async () => {
  const { plugin, inUse } = await setUp();
  const days = Object.fromEntries(
    [0, 1, 3].map((ago) => [dayOf(Date.now() - ago * DAY_MS), { failures: 1 }]),
  );
  writeFile(join(plugin.stateDir, 'feishu-patch', 'usage.json'), JSON.stringify({ version: 1, days }));
  expect((await inUse()).situation.findings).toMatchObject([
    { code: 'answers-lost', severity: 'warning', what: { en: expect.stringMatching(/^2 answers/) } },
  ]);
});
