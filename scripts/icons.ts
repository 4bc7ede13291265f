// Draws the PNG icons from the SVG ones. Run it after changing an SVG: `npx tsx scripts/icons.ts`.
import { readFile } from 'node:fs/promises';
import { chromium } from '@playwright/test';
import { chromiumOptions } from './programs';

const ICONS = [
  ['icon.svg', 'icon.png', 1024],
  ['icon.svg', 'app/window.png', 128],
] as const;

const browser = await chromium.launch(chromiumOptions);
const page = await browser.newPage();
for (const [source, target, size] of ICONS) {
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(
    `<body style="margin: 0; display: grid">${await readFile(`icons/${source}`, 'utf8')}`,
  );
  await page.screenshot({ path: `icons/${target}`, omitBackground: true });
}
await browser.close();
