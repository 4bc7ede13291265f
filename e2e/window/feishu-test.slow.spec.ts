import { expect } from '@playwright/test';
import { ELEMENT_IDS } from '../../patches/card/contract/card-parts';
import { lastSample } from '../compat/sample-button';
import { prepareRig } from '../rig/rig';
import { expectAccessible, test } from './fixtures';

const ALLOWED = { channels: { feishu: { dmPolicy: 'allowlist', allowFrom: ['ou_han', 'ou_li'] } } };

test('before an install: only a click asks Feishu, and a sample goes to the person chosen', async ({
  ui,
  open,
  page,
  defer,
}) => {
  const patiently = expect.configure({ timeout: 120_000 });
  const rig = await prepareRig({ config: ALLOWED });
  defer(() => rig.close());
  const { feishu } = rig;
  feishu.scopes.withdraw('cardkit:card:write');
  await open({ env: { ...rig.env, FEISHU_PATCH_HOME_ONLY: '1' } });
  await ui.tab('Test').click();
  await expect(ui.panel).toContainText('Uses up to 7 Feishu calls.');
  expect(feishu.calls).toEqual([]);

  await ui.button('Test with Feishu').click();
  await ui.showDetails();
  await ui.tab('Test').click();
  await patiently(ui.panel).toContainText('The test did not pass');
  await expect(ui.panel).toContainText(/Calls used: 2.*app cli_.*publish a new version/);
  await expect(ui.panel.getByRole('link')).toHaveAttribute('href', /^https:\/\/open\.feishu\.cn\/app\/cli_/);
  await expect(ui.button('Check again', ui.panel)).toBeVisible();

  feishu.scopes.grant('cardkit:card:write');
  await ui.tab('Card preview').click();
  await page.getByRole('group', { name: 'Process panel' }).getByRole('radio', { name: 'Off' }).check();
  await ui.tab('Test').click();
  await ui.button('Send me a sample…').click();
  await patiently(ui.dialog.getByRole('radio')).toHaveCount(2);
  await expect(ui.button('Send')).toBeDisabled();
  await expectAccessible(page);
  await ui.dialog.getByRole('radio', { name: 'ou_li' }).check();
  await ui.button('Send').click();
  await patiently(ui.panel).toContainText('The sample went to ou_li');
  const sends = feishu.calls.filter(({ op }) => op === 'message.send');
  expect(sends.map(({ body }) => body.receive_id)).toEqual(['ou_li']);
  // Neither choice has been saved: the card's language is the window's until the first install.
  expect(feishu.visible()).toMatchObject([{ text: expect.stringContaining('The weekly report is ready') }]);
  expect(JSON.stringify(feishu.calls)).not.toContain(ELEMENT_IDS.panel);
});

test('the window gives the console’s steps until a click on the sample arrives, which it notices', async ({
  ui,
  open,
  page,
  defer,
}) => {
  test.setTimeout(600_000);
  const patiently = expect.configure({ timeout: 120_000 });
  const rig = await prepareRig({ patched: true, config: ALLOWED });
  defer(() => rig.close());
  await open({ env: { ...rig.env, FEISHU_PATCH_HOME_ONLY: '1' } });
  await ui.tab('Test').click();
  async function sendSample() {
    await ui.button('Send me a sample…').click();
    await patiently(ui.dialog.getByRole('radio')).toHaveCount(2);
    await ui.dialog.getByRole('radio', { name: 'ou_li' }).check();
    await ui.button('Send').click();
    await patiently(ui.panel).toContainText('Click the button at the end of the sample');
    return lastSample(rig, { user: 'ou_li' });
  }

  const sample = await sendSample();
  await expect(ui.panel).toContainText(/only reach a bot that is running.*200340.*card\.action\.trigger/);
  await expect(ui.panel.getByRole('link')).toHaveAttribute('href', /\/app\/cli_\w+\/event\?tab=callback$/);
  await expectAccessible(page);

  await rig.start();
  await patiently(ui.panel).toContainText('notices by itself when the click arrives');
  await sample.click();
  await patiently(ui.panel).toContainText('Buttons work');
  await expect(ui.panel).not.toContainText('200340');

  // The earlier click does not answer for a new sample.
  const second = await sendSample();
  await expect(ui.panel).not.toContainText('Buttons work');
  await second.click();
  await patiently(ui.panel).toContainText('Buttons work');
});
