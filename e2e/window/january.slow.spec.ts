import { expect } from '@playwright/test';
import { exec, read, spawn } from '../../patches/stand-in/script';
import { isOurs, pause, textsOf, useSettings } from '../gateway/card-support';
import { januaryHost } from '../rig/january-host';
import { startRig } from '../rig/rig';
import { scenarios } from '../rig/scenarios';
import { lacksSystemd } from '../support/systemd';
import { test } from './fixtures';

test('on January’s OpenClaw, under systemd: Install and restart, a sub-agent, Test with Feishu, Roll back', async ({
  ui,
  open,
  defer,
}) => {
  test.skip(lacksSystemd());
  test.setTimeout(900_000);
  const patiently = expect.configure({ timeout: 240_000 });
  const rig = await startRig({ host: await januaryHost(), service: true });
  defer(() => rig.close());
  useSettings(rig, { language: 'en' });
  await open({ env: rig.env });

  await test.step('Install and restart', async () => {
    const { pid } = rig.gateway;
    await ui.install('Install and restart');
    await patiently(ui.headline).toHaveText('The card is on');
    await expect(ui.steps.last()).toHaveText('Health check: done');
    expect(rig.gateway.pid).not.toBe(pid);
  });

  await test.step('a turn with tools and a sub-agent', async () => {
    const counting = pause();
    rig.model.script('Count the stock', [
      { tools: [exec('echo 12')] },
      { before: counting.wait, text: 'Counted: 12 boxes.' },
    ]);
    const turn = await rig.chat().send({
      steps: [
        { tools: [read('notes.txt')] },
        { tools: [spawn('Count the stock', 'Stocktake')] },
        { text: 'The count has begun.' },
      ],
    });
    const cards = () => turn.messages.filter(isOurs).map(({ card }) => ({ ...card, ...card.elements }));
    const own = {
      streaming: false,
      content: 'The count has begun.',
      progress: expect.stringMatching(/✅.*ran 2 tools/),
    };
    await patiently.poll(cards).toMatchObject([own, { streaming: true }]);
    await patiently.poll(() => turn.messages.filter(isOurs)[1].text).toContain('echo 12');

    counting.release();
    await patiently
      .poll(cards)
      .toMatchObject([own, { streaming: false, progress: expect.stringMatching(/✅.*ran 1 tool/) }]);
    await patiently.poll(() => textsOf(turn)).toContain('Counted: 12 boxes.');
    await ui.tab('Test').click();
    await expect(ui.panel).toContainText('The card has handled a message');
  });

  await test.step('Test with Feishu', async () => {
    await ui.button('Test with Feishu').click();
    await patiently(ui.panel).toContainText(/Feishu takes the card|The test did not pass/);
    await expect(ui.panel).toContainText('Feishu takes the card');
  });

  await test.step('Roll back', async () => {
    await ui.action('Roll back').click();
    await expect(ui.outcome).toHaveText('Rolled back');
    await expect(ui.headline).toHaveText('The card is not installed');
    const { messages } = await rig.chat().turn(scenarios.silent3);
    expect(messages.map(isOurs)).toEqual([false]);
  });
});
