// The window, `status` and the tray's lookout each put words to one situation. This holds them to it.
import { expect } from '@playwright/test';
import type { Install, Language, Manager, Scan } from '../../app/manager/api';
import { SITUATION_WORDS } from '../../app/manager/situation-words';
import { run } from '../../app/openclaw/run';
import { startLookout } from '../../main/lookout';
import { httpBridge } from '../../renderer/bridge/http';
import { CLI, type Home } from '../support/home';
import type { Screen } from './screen';

/** What the tray would list after one look. As in the app, it shares the window's manager. */
function lookOut(url: string, { installs }: Scan): Promise<Install[]> {
  const { origin, hash } = new URL(url);
  const bridge = httpBridge(origin, () => hash.replace('#token=', ''));
  const manager: Partial<Manager> = {
    scan: (request) => bridge.call('scan', request),
    subscribe: () => () => {},
  };
  // A loss that has been announced sets off no check.
  const losses = installs.map(({ id, sha256 }) => `${id} ${sha256}`);
  return new Promise((resolve) => {
    const stop = startLookout({
      manager: manager as Manager,
      announced: { read: () => ({ losses }), write() {} },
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

export async function expectAgreement(
  { page }: Screen,
  home: Home,
  url: string,
  wrapper?: string[],
): Promise<void> {
  const scan = JSON.parse(await status(home, ['--json'], wrapper)) as Scan;
  const { bots } = scan;
  const lost = await lookOut(url, scan);
  const language: Language = (await page.locator('html').getAttribute('lang')) === 'en' ? 'en' : 'zh';
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await expect(page.locator('.bot-row-status')).toHaveText(
    bots.map(({ situation }) => SITUATION_WORDS[situation.kind].label[language]),
  );
  expect(lost.map(({ botId }) => botId)).toEqual(
    bots.filter(({ situation }) => ['lost', 'lost-pack'].includes(situation.kind)).map(({ id }) => id),
  );
}
