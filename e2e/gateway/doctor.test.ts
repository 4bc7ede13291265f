import { execSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { json } from '../cli/helpers';
import { prepareRig } from '../rig/rig';
import { cliWith, writeFile } from '../support/home';
import { lacks } from '../support/needs';

describe.skipIf(lacks(process.platform !== 'win32', 'a POSIX shell'))('the doctor’s commands', () => {
  it.each([
    ['2026.7.35', false],
    ['2026.9.5', { mode: 'off' }],
  ])('cure what they are given for, when pasted for the real OpenClaw %s', async (version, streaming) => {
    const rig = await prepareRig({
      version,
      patched: true,
      config: {
        channels: { feishu: { streaming, renderMode: 'raw' } },
        plugins: { entries: { feishu: { enabled: false } } },
      },
    });
    onTestFinished(() => rig.close());
    const bin = join(rig.home, 'bin');
    const launcher = `#!/bin/sh\nexec "${rig.host.node}" "${join(rig.host.core, 'openclaw.mjs')}" "$@"\n`;
    chmodSync(writeFile(join(bin, 'openclaw'), launcher), 0o755);
    const findings = async () =>
      (await json({ cli: cliWith(rig.env) }, 'doctor')).findings.filter(({ code }) => code !== 'not-running');

    const found = await findings();
    expect(found.map(({ code }) => code)).toEqual(['plugin-disabled', 'streaming-off', 'render-raw']);
    for (const { command } of found)
      execSync(command, { env: { ...rig.env, PATH: bin + delimiter + rig.env.PATH }, stdio: 'pipe' });
    expect(await findings()).toEqual([]);
  });
});
