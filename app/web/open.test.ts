import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { lacks } from '../../e2e/support/needs';
import { scratchFolder } from '../../e2e/support/scratch';
import { openInBrowser } from './open';

const URL = 'http://127.0.0.1:4000/#token=secret';

describe.skipIf(lacks(process.platform === 'linux', 'Linux'))('on Linux', () => {
  it('hands the browser a private page, so that the token is in no command line', async () => {
    const PATH = scratchFolder();
    writeFileSync(join(PATH, 'xdg-open'), '#!/bin/sh\necho "$@" > "$PATH/arguments"\n', { mode: 0o755 });
    expect(await openInBrowser(URL, { PATH, DISPLAY: ':0' })).toBe(true);

    const given = () => readFileSync(join(PATH, 'arguments'), 'utf8').trim();
    await vi.waitFor(() => expect(given()).toMatch(/\.html$/), 10_000);
    expect(given()).not.toContain('secret');
    expect(readFileSync(given(), 'utf8')).toContain(`url=${URL}"`);
    expect(statSync(dirname(given())).mode & 0o077).toBe(0);
  });

  it('says so where there is no display or nothing to open pages with', async () => {
    expect(await openInBrowser(URL, { PATH: scratchFolder() })).toBe(false);
    expect(await openInBrowser(URL, { PATH: scratchFolder(), DISPLAY: ':0' })).toBe(false);
  });
});
