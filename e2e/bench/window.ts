// The desktop app's launch against a blank Electron window's, and its answer to a click with 50 installs against 2.
import { join } from 'node:path';
import { _electron } from '@playwright/test';
import { desktopEnv, ELECTRON_FLAGS } from '../electron/desktop';
import { Home, ROOT } from '../support/home';
import { addStoppedBot } from '../support/stopped-bot';
import { Screen } from '../window/screen';
import { launchTime, PARTS } from './launch';
import { median } from './median';

const LAUNCHES = 15;
const CLICKS = 21;

async function withInstalls<T>(count: number, measure: (home: Home) => Promise<T>): Promise<T> {
  const home = new Home();
  try {
    for (let n = 0; n < count; n++) await addStoppedBot(home, { stateDir: `.openclaw-bot${n}` });
    return await measure(home);
  } finally {
    home.remove();
  }
}

async function launchTimes(home: Home): Promise<[blank: number, ours: number]> {
  const [blank, ours]: [number[], number[]] = [[], []];
  // In turn, so that both meet the same load. The first of each only fills the caches.
  for (let n = 0; n <= LAUNCHES; n++) {
    blank.push(await launchTime(home, join(PARTS, 'blank.cjs'), 'body'));
    ours.push(await launchTime(home, join(ROOT, 'dist', 'main', 'main.cjs'), '[role=option]'));
  }
  return [median(blank.slice(1)), median(ours.slice(1))];
}

/** From a click on a bot to the frame that shows it. The worst case: the click also brings focus, and so a scan. */
async function clickTime(home: Home): Promise<number> {
  const env = desktopEnv(home) as Record<string, string>;
  const app = await _electron.launch({ args: [...ELECTRON_FLAGS, ROOT], env });
  try {
    const { page, bots, after } = new Screen(await app.firstWindow());
    await after.waitFor();
    const times: number[] = [];
    for (let n = 1; n <= CLICKS; n++) {
      const bot = bots.nth(n % 2);
      await bot.hover();
      await page.mouse.down();
      await page.waitForTimeout(500);
      const began = performance.now();
      await page.evaluate(() => void window.dispatchEvent(new Event('focus')));
      await page.mouse.up();
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
      times.push(performance.now() - began);
      if ((await bot.getAttribute('aria-selected')) !== 'true') throw new Error('The click chose no bot');
    }
    return median(times);
  } finally {
    await app.close();
  }
}

function judge(what: string, [base, ours]: [number, number], against: string, limit: number): void {
  const ratio = ours / base;
  console.log(
    `${what}: ${ours.toFixed(0)} ms, ${ratio.toFixed(2)}× the ${base.toFixed(0)} ms ${against}` +
      ` (at most ${limit}×: ${ratio <= limit ? 'met' : 'MISSED'})`,
  );
  if (!(ratio <= limit)) process.exitCode = 1;
}

judge('Launch to a filled list', await withInstalls(2, launchTimes), 'of a blank window', 1.35);
judge(
  'Click with 50 installs',
  [await withInstalls(2, clickTime), await withInstalls(50, clickTime)],
  'with 2',
  2,
);
