import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Home } from './home';

/** An empty folder that lasts as long as the running vitest test. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'fpm-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A home that lasts as long as the running vitest test. */
export function scratchHome(): Home {
  const home = new Home();
  onTestFinished(() => home.remove());
  return home;
}
