// The command and the scheduled job on a real gateway that is at work.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { exec } from '../../patches/stand-in/script';
import { json } from '../cli/helpers';
import { everShown } from '../gateway/card-support';
import { isOneLiveCard } from '../gateway/restart-support';
import { eventually } from '../remote/admin';
import { prepareRig } from '../rig/rig';
import { scratchCrontab } from '../support/crontab';
import { cliWith } from '../support/home';

it('restarts a busy bot once, with Keep it on running meanwhile, and loses no answer', async () => {
  const rig = await prepareRig({ patched: false });
  onTestFinished(() => rig.close());
  await rig.start();
  const home = { path: rig.home, env: { ...rig.env } };
  const cron = scratchCrontab(home);
  const admin = { cli: cliWith(home.env) };
  expect(await json(admin, 'watch', 'on')).toMatchObject({ on: true });

  const [begun, go] = ['begun', 'go'].map((name) => join(rig.workspace, name));
  const work = exec('touch begun; until [ -f go ]; do sleep 0.2; done');
  rig.model.script('a long job', [{ tools: [work] }, { text: 'The long job is done.' }]);
  const turn = await rig.chat().send({ text: 'a long job' });
  await rig.until('the tool to run', () => existsSync(begun));

  const installing = json(admin, 'install', '--restart');
  await eventually(() => json(admin, 'status')).toMatchObject({ bots: [{ running: { step: 'wait' } }] });
  expect(await cron.tick()).toMatchObject({ exitCode: 1 });
  writeFileSync(go, '');
  expect(await installing).toMatchObject({ exitCode: 0, restart: { result: 'healthy' } });
  expect(await cron.tick()).toMatchObject({ exitCode: 0 });

  const { activity } = await json(admin, 'activity');
  expect(activity.map(({ action, by }) => [action, by.client])).toEqual([
    ['restart', 'command'],
    ['install', 'command'],
  ]);
  expect(everShown(turn)).toContain('The long job is done.');
  expect(await isOneLiveCard(rig)).toBe(true);
}, 900_000);
