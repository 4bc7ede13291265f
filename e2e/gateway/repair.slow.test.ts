import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { json } from '../cli/helpers';
import { prepareRig } from '../rig/rig';
import { answerOf, scenarios } from '../rig/scenarios';
import { cliWith } from '../support/home';

it('puts the patch back after a real plugin update, and the next turn is one card', async () => {
  const rig = await prepareRig({
    version: '2026.9.4',
    hostVersion: '2026.9.5',
    verbose: 'on',
    patched: true,
  });
  onTestFinished(() => rig.close());
  const user = { cli: cliWith(rig.env) };
  await rig.updatePlugin('2026.9.5');
  const afterUpdate = [
    { version: '2026.9.4', status: 'patched', active: false },
    { version: '2026.9.5', status: 'pristine', active: true, lost: true },
  ];
  const { installs } = await json(user, 'status');
  expect(installs).toMatchObject(afterUpdate);

  // With the old generation's marker gone the files leave doubt, and OpenClaw itself is asked.
  const marker = join(installs[0].pluginRoot, '..', '..', '..', '.openclaw-retained-npm-installs');
  renameSync(marker, `${marker}-aside`);
  expect((await json(user, 'status')).installs).toMatchObject(afterUpdate);
  renameSync(`${marker}-aside`, marker);

  expect(await json(user, 'repair')).toMatchObject({ exitCode: 0, changed: true });
  await rig.start();
  const { messages } = await rig.chat().turn(scenarios.silent3);
  expect(messages).toMatchObject([{ card: { elements: { content: answerOf(scenarios.silent3) } } }]);
  expect(messages[0].text).toContain('已执行 3 个工具');
}, 900_000);
