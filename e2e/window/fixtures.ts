import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { CLI, Home } from '../support/home';
import { lacks } from '../support/needs';
import { expectAgreement } from './agreement';
import { Screen } from './screen';
import { serve, type Served } from './serve';

interface Fixtures {
  needsBrowser: void;
  home: Home;
  ui: Screen;
  /** Runs `cleanUp` when the test and its checks are over. */
  defer: (cleanUp: () => unknown) => void;
  /** Starts `feishu-patch ui` in the home, and opens its page. */
  open: (options?: { env?: NodeJS.ProcessEnv; wrapper?: string[]; args?: string[] }) => Promise<Served>;
}

export const test = base.extend<Fixtures>({
  // Per test: a worker's fixture that skips would skip only the first, and Playwright would pass the rest unrun.
  needsBrowser: [
    async ({ launchOptions }, use) => {
      base.skip(lacks(launchOptions.executablePath !== undefined, 'Chromium or Chrome'));
      await use();
    },
    { auto: true },
  ],
  permissions: ['clipboard-read', 'clipboard-write'],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  home: async ({}, use) => {
    const home = new Home();
    await use(home);
    home.remove();
  },
  ui: ({ page }, use) => use(new Screen(page)),
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- Asking for the home makes it outlast the clean-ups.
  defer: async ({ home }, use) => {
    const cleanUps: (() => unknown)[] = [];
    await use((cleanUp) => void cleanUps.unshift(cleanUp));
    for (const cleanUp of cleanUps) await cleanUp();
  },
  // Every test also proves that the page threw nothing, broke no CSP rule and asked nothing of another host,
  // and that in the state that it ends in, the window agrees with `status`.
  open: async ({ page, home, ui, defer }, use, testInfo) => {
    let seesTheHome = false;
    const servers: Served[] = [];
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(String(error)));
    page.on(
      'console',
      (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on('request', (request) => {
      const { origin } = new URL(request.url());
      if (!servers.some(({ url }) => url.startsWith(`${origin}/`))) faults.push(request.url());
    });
    await use(async (options) => {
      const { env = home.env, wrapper, args } = options ?? {};
      const served = await serve(env, wrapper, CLI, args);
      defer(served.stop);
      seesTheHome = options === undefined;
      servers.push(served);
      await page.goto(served.url);
      return served;
    });
    const served = servers.at(-1);
    const isAlive = !page.isClosed() && served?.isRunning();
    if (testInfo.status === 'passed' && seesTheHome && served && isAlive) await expectAgreement(ui, home);
    expect(faults).toEqual([]);
  },
});

export const clipboard = (page: Page): Promise<string> => page.evaluate(() => navigator.clipboard.readText());

export async function expectAccessible(page: Page): Promise<void> {
  // Legacy mode spares a second page for each check, and differs only where there are frames.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`)).toEqual([]);
}

/** Holds something back until the test lets it go. */
export function latch(): { opened: Promise<void>; open: () => void } {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}
