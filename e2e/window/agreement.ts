// The window, `status` and the tray's lookout each put words to one situation. This holds them to it.
import { expect } from '@playwright/test';
import type { Install, Language, Scan } from '../../app/manager/api';
import { SITUATION_WORDS } from '../../app/manager/situation-words';
import { run } from '../../app/openclaw/run';
import { startLookout } from '../../main/lookout';
import { CLI, type Home } from '../support/home';
import { managerIn } from '../support/manager';
import type { Screen } from './screen';

/** What the tray would list after one look. */
function lookOut(home: Home): Promise<Install[]> {
  const platform = { ...home.platform, env: { ...home.env, npm_config_offline: 'true' } };
  return new Promise((resolve) => {
    const stop = startLookout({
      manager: managerIn(home, { platform }).manager,
      announced: { read: () => undefined, write() {} },
      announce() {},
      report(lost) {
        stop();
        resolve(lost);
      },
    });
  });
}

/** `wrapper` is the command that the window's server runs under. */
export async function status(home: Home, args: string[], wrapper: string[] = []): Promise<string> {
  const [program = '', ...rest] = [...wrapper, process.execPath, CLI, 'status', ...args];
  return (await run([program, ...rest], { env: home.env, timeoutMs: 60_000 })).stdout;
}

export async function expectAgreement({ page }: Screen, home: Home, wrapper?: string[]): Promise<void> {
  const [printed, lost] = await Promise.all([status(home, ['--json'], wrapper), lookOut(home)]);
  const { bots } = JSON.parse(printed) as Scan;
  const language: Language = (await page.locator('html').getAttribute('lang')) === 'en' ? 'en' : 'zh';
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await expect(page.locator('.bot-row-status')).toHaveText(
    bots.map(({ situation }) => SITUATION_WORDS[situation.kind].label[language]),
  );
  expect(lost.map(({ botId }) => botId)).toEqual(
    bots.filter(({ situation }) => ['lost', 'lost-pack'].includes(situation.kind)).map(({ id }) => id),
  );
}
