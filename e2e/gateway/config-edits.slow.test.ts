// A fix changes one value and nothing else, with a real OpenClaw to judge each config.
import fs, { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { json } from '../cli/helpers';
import { SESSION_PER_PERSON } from '../rig/config';
import { prepareRig } from '../rig/rig';
import { cliWith, writeFile } from '../support/home';
import { lacks } from '../support/needs';

const STREAMING_OFF = { channels: { feishu: { streaming: { mode: 'off' } } } };
const PART = "// Ask Wang.\n{ channels: { feishu: {\n  streaming: { mode: 'off' },\n} } }\n";

async function setUp({ config, ...options } = {}) {
  const rig = await prepareRig({ patched: true, ...options, config: { ...SESSION_PER_PERSON, ...config } });
  onTestFinished(() => rig.close());
  const path = join(rig.stateDir, 'openclaw.json');
  const doctorWith =
    (env) =>
    (...args) =>
      json({ cli: cliWith({ ...rig.env, ...env }) }, 'doctor', ...args);
  return {
    ...{ rig, path, doctorWith },
    doctor: doctorWith({}),
    read: (file = path) => readFileSync(file, 'utf8'),
    /** Leaves only includes in openclaw.json: all that it held, and then `part`. */
    include(part) {
      fs.renameSync(path, join(rig.stateDir, 'a.json5'));
      writeFileSync(path, JSON.stringify({ $include: ['./a.json5', writeFile(part, PART)] }));
      return part;
    },
    /** Each applied change of a Feishu setting reconnects the bot. */
    async expectReload(change) {
      const connections = rig.connection.spans.length;
      expect(await change()).toMatchObject({ changed: true });
      await rig.until('the bot to reconnect', () => rig.connection.spans.length > connections);
    },
  };
}

const streamingOff = ({ findings }) => findings.find(({ code }) => code === 'streaming-off');

describe.skipIf(lacks(process.platform !== 'win32', 'a POSIX system'))('a fix to the config', () => {
  it('is undone without lifting a ban that the user has added since, and with a backup', async () => {
    const { rig, path, read, doctor } = await setUp({ config: { plugins: { deny: ['feishu'] } } });
    await doctor('--fix', '--yes');
    const config = JSON.parse(read());
    expect(config.plugins.deny).toEqual([]);
    config.plugins.deny.push('discord');
    const theirs = JSON.stringify(config);
    writeFileSync(path, theirs);

    expect(await doctor('--undo')).toMatchObject({ exitCode: 0, changed: true });
    expect(read()).toBe(theirs.replace('["discord"]', '["discord", "feishu"]'));
    const fixes = join(rig.stateDir, 'feishu-patch', 'fixes');
    expect(read(join(fixes, fs.readdirSync(fixes)[0], '0.before-undo'))).toBe(theirs);
  });

  it('keeps a link, a mode and comments, and the running bot takes it up', async () => {
    const { rig, path, read, doctor, expectReload } = await setUp({
      config: { channels: { feishu: { renderMode: 'raw' } } },
    });
    const saved = `\uFEFF// 先问王工\n${read().replace('"raw"', '"raw"/*note*/')}`.replaceAll('\n', '\r\n');
    const file = writeFile(join(rig.home, 'dotfiles', 'bot.json5'), saved);
    fs.chmodSync(file, 0o444);
    fs.rmSync(path);
    fs.symlinkSync(file, path);
    const state = () => [fs.readlinkSync(path), fs.statSync(file).mode & 0o777, read()];
    await rig.start();

    await expectReload(() => doctor('--fix'));
    expect(state()).toEqual([file, 0o444, saved.replace('"raw"', '"auto"')]);
    await expectReload(() => doctor('--undo'));
    expect(state()).toEqual([file, 0o444, saved]);
    expect(fs.readdirSync(dirname(file))).toEqual(['bot.json5']);
  });

  it('goes into the included file that holds the key, which the advice names', async () => {
    const { rig, read, doctor, include, expectReload } = await setUp({
      config: { channels: { feishu: { streaming: { mode: 'partial' } } } },
    });
    const b = include(join(rig.stateDir, 'b.json5'));
    const others = () => [read(), read(join(rig.stateDir, 'a.json5'))];
    await rig.start();
    const before = others();
    const { command, next } = streamingOff(await doctor());
    expect(command).toBeUndefined();
    expect(next).toContain(`In ${b}, line 3, set channels.feishu.streaming.mode to "partial".`);

    await expectReload(() => doctor('--fix'));
    expect([read(b), others()]).toEqual([PART.replace('off', 'partial'), before]);
    await doctor('--undo');
    expect(read(b)).toBe(PART);
  });

  it('is not offered where OpenClaw would not write, and the advice names the line', async () => {
    const { rig, path, read, doctorWith, include } = await setUp({ config: STREAMING_OFF });
    const saved = read();
    const line = saved.split('\n').findIndex((text) => text.includes('"streaming": {')) + 2;
    for (const name of ['OPENCLAW_CONFIG_READONLY', 'OPENCLAW_NIX_MODE']) {
      const result = await doctorWith({ [name]: '1' })('--fix', '--yes');
      expect(streamingOff(result).next).toContain(name);
      expect(streamingOff(result).next).toContain(`In ${path}, line ${line}, set`);
      expect([result.changed, read()]).toEqual([false, saved]);
    }
    const outside = include(join(rig.home, 'shared', 'b.json5'));
    const result = await doctorWith({ OPENCLAW_INCLUDE_ROOTS: dirname(outside) })('--fix', '--yes');
    expect(streamingOff(result).next).toContain(`In ${outside}, line 3, set`);
    expect([result.changed, read(outside)]).toEqual([false, PART]);
  });

  it('is refused where only the running gateway’s variables say that the config is read-only', async () => {
    const { rig, path, read, doctorWith } = await setUp({
      config: STREAMING_OFF,
      env: { OPENCLAW_CONFIG_READONLY: '1' },
    });
    await rig.start();
    const saved = read();
    const { fixes } = await doctorWith({ OPENCLAW_CONFIG_READONLY: undefined })('--fix');
    expect(fixes).toMatchObject([
      { made: false, error: { code: 'config-not-ours', next: expect.stringContaining(`In ${path}, line`) } },
    ]);
    expect(read()).toBe(saved);
  });

  it('mends one fault after another in a config that OpenClaw rejects, and does not undo that', async () => {
    const { rig, read, doctor } = await setUp({
      accounts: { sales: { streaming: false } },
      config: { channels: { feishu: { streaming: false } } },
    });
    const isValid = async () => (await rig.openclaw('config', 'validate')).exitCode === 0;
    expect(await isValid()).toBe(false);
    expect((await doctor('--fix')).fixes).toMatchObject([{ made: true }, { made: true }]);
    expect(await isValid()).toBe(true);
    const mended = read();
    expect(await doctor('--undo')).toMatchObject({
      error: { code: 'config-invalid' },
      report: expect.stringContaining('streaming'),
    });
    expect(read()).toBe(mended);
  });
});
