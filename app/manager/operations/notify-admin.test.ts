import { expect, it, vi } from 'vitest';
import { managerIn, value } from '../../../e2e/support/manager';
import { scratchHome } from '../../../e2e/support/scratch';
import { advise, Failure } from '../advice';
import { createContext } from '../context';
import { search } from '../discovery/search';
import { keepOnFolder } from '../stores/app-data';
import { KEEP_ON } from '../stores/formats';
import { updateStore } from '../stores/store';
import { sendNotice } from './feishu-test';
import { withAdminNotification } from './notify-admin';

vi.mock('./feishu-test');

it('says that the card is back where only its restart has to wait', async () => {
  const home = scratchHome();
  await home.addPlugin();
  const { manager, target } = managerIn(home);
  await value(manager.install({ ...(await target()), settings: { language: 'en' } }));
  const context = createContext({ root: process.cwd(), platform: home.platform });
  const [bot] = (await search(context)).bots;
  const tell = { account: 'default', openId: 'ou_admin', name: null };
  await updateStore(keepOnFolder(context.appData, bot.id), KEEP_ON, () => ({ tell }));

  const busy = new Failure(advise('still-busy', { minutes: 15 }), { changed: true });
  await expect(withAdminNotification(context, bot.copies[0], Promise.reject(busy))).rejects.toBe(busy);
  expect(vi.mocked(sendNotice).mock.calls[0][3]).toMatch(/has been put back.*not restarted/s);
});
