import { expect } from '@playwright/test';
import { SITUATION_WORDS } from '../../app/manager/situation-words';
import { expectAgreement, status } from './agreement';
import { test } from './fixtures';
import { addEverySituation } from './situations';
import { OBEY_PERMISSIONS } from './states';

const ACTIONS = {
  off: ['Install'],
  unchecked: ['Check compatibility', 'Install'],
  locked: ['Check again'],
  'read-only': ['Check again'],
  outdated: ['Roll back', 'Update'],
  lost: ['Leave it off', 'Put it back and restart'],
  'lost-pack': ['Leave it off', 'Install'],
  edited: ['Show backups'],
  'restart-to-start': ['Roll back', 'Restart'],
  'restart-to-stop': ['Install', 'Restart'],
  'on-pack': ['Install our card', 'Roll back'],
  'no-plugin': [],
  'other-plugin': [],
};

/** Words that the vocabulary replaces, and any run of English words. */
const NOT_FOR_CHINESE = /网关|恢复卡片|verbose|(?<![/\\])npm|(?:[A-Za-z]+,? ){3}[a-z]+/;

test('every situation: the window and status agree, and the Chinese is Chinese', async ({
  home,
  ui,
  open,
  page,
  defer,
}) => {
  test.slow();
  const kinds = await addEverySituation(home, defer);
  await open({ wrapper: OBEY_PERMISSIONS });
  await expect(ui.bots).toHaveCount(kinds.length);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('hindered');
  await expectAgreement(ui, home, OBEY_PERMISSIONS);
  const printed = (await status(home, [], OBEY_PERMISSIONS)).split('\n\n');

  for (const kind of kinds) {
    const { title } = SITUATION_WORDS[kind];
    await ui.bot(kind).click();
    await expect.soft(ui.headline, kind).toHaveText(title.en);
    // The outcome of the command that set the bot up has buttons of its own.
    const actions = ui.status.locator('button:not(.progress button)');
    await expect.soft(actions, kind).toHaveText(ACTIONS[kind] ?? ['Roll back']);
    expect.soft(printed.find((paragraph) => paragraph.startsWith(`${kind}  `))).toContain(title.en);
  }

  await ui.tool('Settings').click();
  await page.getByRole('radio', { name: '简体中文' }).check();
  // Commands, paths and the mock-up's chats are not ours to translate.
  const prose = () =>
    page.locator('main').evaluate((main) => {
      const copy = main.cloneNode(true);
      for (const quoted of copy.querySelectorAll('pre, code, .chat-messages')) quoted.remove();
      return copy.textContent;
    });
  expect(await prose()).not.toMatch(NOT_FOR_CHINESE);
  for (const kind of kinds) {
    await ui.bot(kind).click();
    await expect(page.locator('main')).toContainText(SITUATION_WORDS[kind].title.zh);
    expect.soft(await prose(), kind).not.toMatch(NOT_FOR_CHINESE);
  }
  await ui.bot('hindered').click();
  for (const tab of await page.getByRole('tab').all()) {
    await tab.click();
    await expect(ui.panel).toContainText(/^(?!正在加载).{20}/);
    expect.soft(await prose()).not.toMatch(NOT_FOR_CHINESE);
  }
});
