import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lacks } from '../e2e/support/needs';
import { scratchFolder } from '../e2e/support/scratch';
import { shellPath } from './shell-path';

function userWith(profile) {
  const HOME = scratchFolder();
  writeFileSync(join(HOME, '.bash_profile'), profile);
  return { HOME, SHELL: '/bin/bash', PATH: '/usr/bin:/ours' };
}

describe.skipIf(lacks(existsSync('/bin/bash'), 'bash'))('with a real shell', () => {
  it('learns what the start-up files add, whatever else they print or ask', async () => {
    const env = userWith('printf "Welcome"; read -r answer; PATH="/my node/bin:/usr/bin"');
    expect(await shellPath(env)).toBe('/my node/bin:/usr/bin:/ours');
  });

  it('learns nothing from a shell that fails or is missing', async () => {
    expect(await shellPath(userWith('exit 1'))).toBeUndefined();
    expect(await shellPath({ ...userWith(''), SHELL: join(scratchFolder(), 'gone') })).toBeUndefined();
  });

  it('does not ask when it was started from a terminal', async () => {
    expect(await shellPath({ ...userWith('PATH=/other:/usr/bin'), TERM: 'xterm' })).toBeUndefined();
  });
});
