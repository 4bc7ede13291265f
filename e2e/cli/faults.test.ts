import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { value } from '../support/manager';
import { fail, intercept, prepare } from './fault-support';
import { hiddenBeside, withRevision } from './helpers';

it.each(['EPERM', 'EBUSY'])('retries a rename that Windows refuses with %s', async (code) => {
  const { plugin, manager, target, goal } = await prepare('install');
  let refusals = 0;
  onTestFinished(
    intercept((name, [, to]) => name === 'rename' && to === plugin.bundle && refusals++ < 3 && fail(code)),
  );
  await value(manager.install(await target()));
  expect({ refusals, hash: plugin.hash() }).toEqual({ refusals: 4, hash: goal });
});

it('puts the old bytes back if the new ones do not read back', async () => {
  const { plugin, manager, target } = await prepare('install');
  let isFirst = true;
  onTestFinished(
    intercept((name, [from, to]) => {
      if (name !== 'rename' || to !== plugin.bundle || !isFirst) return;
      isFirst = false;
      writeFileSync(from, 'what a bad disk made of it');
    }),
  );
  expect(await manager.install(await target())).toMatchObject({
    problem: { code: 'verify-failed', changed: false },
  });
  expect(readFileSync(plugin.bundle).equals(plugin.pristine)).toBe(true);
});

it('stops if the backup does not read back', async () => {
  const { plugin, manager, target } = await prepare('install');
  onTestFinished(
    intercept((name, [from, to]) => name === 'rename' && /backup-/.test(to) && writeFileSync(from, 'torn')),
  );
  expect(await manager.install(await target())).toMatchObject({
    problem: { code: 'verify-failed', changed: false },
  });
  expect(hiddenBeside(plugin)).toEqual([]);
});

it.each(['after the preview', 'during the backup'])(
  'writes nothing over a bundle that changes %s',
  async (when) => {
    const { plugin, manager, target } = await prepare('install');
    const request = await target();
    const update = () => writeFileSync(plugin.bundle, withRevision(plugin.pristine, 0));
    if (when === 'after the preview') update();
    else onTestFinished(intercept((name, [, to]) => name === 'rename' && /backup-/.test(to) && update()));
    expect(await manager.install(request)).toMatchObject({ problem: { code: 'changed-since-preview' } });
    expect(plugin.hash()).toBe(sha256(withRevision(plugin.pristine, 0)));
  },
);

it('changes nothing if the wish cannot be recorded', async () => {
  const { plugin, manager, target, dataDir } = await prepare('install');
  writeFileSync(dataDir, 'a file in the folder’s place');
  expect(await manager.install(await target())).toMatchObject({
    problem: { code: 'file-error', changed: false, what: { en: expect.stringContaining(dataDir) } },
  });
  expect([readFileSync(plugin.bundle).equals(plugin.pristine), hiddenBeside(plugin)]).toEqual([true, []]);
});
