// `npm run screenshots [name…]`: every screen in both languages, both themes and two sizes, and the manual's pictures.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { chromiumOptions, findOnPath, succeeds } from '../../scripts/programs';
import { Home, ROOT } from '../support/home';
import { Screen } from './screen';
import { serve } from './serve';
import { TOURS, type Picture } from './tours';

const ALL = join(ROOT, 'test-results', 'screenshots');
const MANUAL = join(ROOT, 'docs', 'images');
const SMALL = { width: 900, height: 600 };
const SIZES = [SMALL, { width: 1440, height: 900 }];
const LOCALES = { 'zh-CN': '.zh-CN', 'en-US': '' };

/** Changes the system's language under the page, so that a dialog or a task in view stays as it is. */
async function speak(page: Page, locale: string): Promise<void> {
  await page.evaluate(`Object.defineProperty(navigator, 'language', { value: '${locale}', configurable: true });
    window.dispatchEvent(new Event('languagechange'));`);
  await page.locator(`html[lang^="${locale.slice(0, 2)}"]`).waitFor();
}

/** A palette makes a picture a third of the size. */
function shrink(path: string): void {
  const pngquant = findOnPath('pngquant');
  if (!pngquant || !succeeds([pngquant, '--force', '--strip', '--nofs', '--output', path, path]))
    console.warn(`${path} is at full size. Install pngquant before you commit it.`);
}

async function capture(page: Page, name: string, picture?: Picture): Promise<void> {
  await page.mouse.move(0, 0);
  for (const [locale, suffix] of Object.entries(LOCALES)) {
    await speak(page, locale);
    await picture?.prepare?.(locale);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      for (const size of SIZES) {
        await page.setViewportSize(size);
        // The preview rearranges itself in the frame after a resize.
        await page.evaluate('new Promise(requestAnimationFrame)');
        if (picture?.atBottom)
          await page.locator('main').evaluate((main) => main.scrollTo(0, main.scrollHeight));
        const path = join(ALL, `${name}.${locale}.${colorScheme}.${size.width}.png`);
        await page.screenshot({ path, scale: 'css' });
      }
    }
    for (const { file, selector, ...size } of picture?.files ?? []) {
      await page.setViewportSize(size);
      const path = join(MANUAL, `${file}${suffix}.png`);
      await (selector ? page.locator(selector) : page).screenshot({ path });
      shrink(path);
    }
  }
  await page.setViewportSize(SMALL);
  console.log(name);
}

const wanted = process.argv.slice(2);
const unknown = wanted.filter((name) => !(name in TOURS));
if (unknown.length > 0)
  throw new Error(`No tour is called ${unknown.join(', ')}. Try: ${Object.keys(TOURS).join(', ')}.`);
mkdirSync(MANUAL, { recursive: true });

const browser = await chromium.launch({ ...chromiumOptions, ignoreDefaultArgs: ['--hide-scrollbars'] });
for (const [tourName, tour] of Object.entries(TOURS)) {
  if (wanted.length > 0 && !wanted.includes(tourName)) continue;
  const home = new Home();
  const page = await browser.newPage({
    viewport: SMALL,
    locale: 'en-US',
    reducedMotion: 'reduce',
    deviceScaleFactor: 1.5,
  });
  const cleanUps: (() => unknown)[] = [() => home.remove()];
  try {
    await tour({
      home,
      ui: new Screen(page),
      defer: (cleanUp) => void cleanUps.unshift(cleanUp),
      async open(wrapper) {
        const served = await serve(home.env, wrapper);
        cleanUps.unshift(served.stop);
        await page.goto(served.url);
        await page.getByRole('tab').first().waitFor();
      },
      shoot: (name, picture) => capture(page, name, picture),
    });
  } finally {
    await page.close();
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
await browser.close();
console.log(`The screenshots are in ${ALL}`);
