// The screens that mend a bot's set-up and try the card on Feishu.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withForeignCard } from '../cli/helpers';
import { prepareRig } from '../rig/rig';
import * as states from './states';
import type { Stage } from './tours';

const SCOPE = 'cardkit:card:write';

export async function fixes({ home, ui, open, shoot, defer }: Stage) {
  const { page } = ui;
  page.setDefaultTimeout(120_000);
  const feishu = { streaming: { mode: 'off' }, dmPolicy: 'allowlist', allowFrom: ['ou_han', 'ou_li'] };
  const messages = { groupChat: { visibleReplies: 'message_tool' } };
  const rig = await prepareRig({ config: { channels: { feishu }, messages } });
  defer(() => rig.close());
  Object.assign(home.env, rig.env);
  await open();
  await ui.button('Switch streaming on').waitFor();
  await shoot('fixes');
  await ui.button('Show every reply…').click();
  await shoot('fix-caution');
  await ui.button('Show every reply', ui.dialog).click();
  await ui.action('Undo: Show every reply').waitFor();
  await ui.tab('Backups and activity').click();
  await shoot('fixed');

  rig.feishu.scopes.withdraw(SCOPE);
  await ui.tab('Test').click();
  await ui.button('Test with Feishu').click();
  await page.getByRole('link').waitFor();
  await shoot('scope-needed', { atBottom: true });
  await ui.button('Send me a sample…').click();
  await ui.dialog.getByRole('radio').first().check();
  await shoot('sample-picker');
}

export async function alteredPlugins({ home, ui, open, shoot }: Stage) {
  home.env.npm_config_offline = 'true';
  appendFileSync((await home.addPlugin()).bundle, '// Someone’s edit.\n');
  const other = await home.addPlugin({ stateDir: '.openclaw-sales' });
  writeFileSync(other.bundle, withForeignCard(other.pristine));
  await open();
  await ui.button('Reinstall the plugin…').waitFor();
  await shoot('differs-from-release');
  await ui.install();
  await ui.button('Continue anyway').waitFor();
  await shoot('reinstall-or-consent');
  await ui.bot('sales').click();
  await shoot('foreign-patch');
}

export async function forwarding({ home, ui, open, shoot }: Stage) {
  await states.patch(home, await home.addPlugin());
  states.addBotOnLarksPlugin(join(home.path, '.openclaw-lark'));
  await open();
  await ui.page.getByText('Read the message').click();
  await shoot('message-to-forward');
  await ui.bot('lark').click();
  await shoot('plugin-choices');
}
