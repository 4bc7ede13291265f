// What becomes of a card and its answer when a real gateway ends. The turns share its restarts, which take the time.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { summarizeOwed } from '../../patches/card/contract/owed';
import { exec } from '../../patches/stand-in/script';
import { DEFAULT_VERSION, startRig } from '../rig/rig';
import { report } from '../rig/scenarios';
import { lacks } from '../support/needs';
import { everShown, onlyCard, pause, textsOf, untilShown, useSettings } from './card-support';

const ANSWER = report(8);
const LONG = report(500);
const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
const mayMount = spawnSync('unshare', ['--mount', 'true']).status === 0;

describe.for([DEFAULT_VERSION, '2026.7.35'])('on %s', (version) => {
  let rig, folder;
  beforeAll(async () => {
    const config = { session: { dmScope: 'per-channel-peer' } };
    rig = await startRig({ version, patched: true, config, files: { 'chart.png': PNG } });
    folder = join(rig.stateDir, 'feishu-patch');
    useSettings(rig);
  });
  afterAll(() => rig?.close());
  afterEach(() => void (rig.feishu.fault = () => undefined));

  const owed = () => summarizeOwed(readdirSync(join(folder, 'owed')));
  const counted = (name) =>
    Object.values(JSON.parse(readFileSync(join(folder, 'usage.json'), 'utf8')).days).reduce(
      (sum, day) => sum + day[name],
      0,
    );
  const chart = () => `MEDIA:${join(rig.workspace, 'chart.png')}`;
  const kinds = ({ messages }) => messages.map(({ type }) => type);

  /** Each script's card opens, and then Feishu refuses everything. Resolves once OpenClaw has moved on. */
  async function turnsIntoOutage(...scripts) {
    const { wait, release } = pause();
    const dispatches = rig.gateway.count(/dispatch complete/) + scripts.length;
    const turns = [];
    for (const [first, ...rest] of scripts)
      turns.push(await rig.chat().send({ steps: [{ ...first, before: wait }, ...rest] }));
    await rig.until('the cards', () => turns.every(({ messages }) => messages.length > 0));
    rig.feishu.fault = ({ op }) => (op === 'token' ? undefined : { kind: 'refuse', code: 2200, status: 500 });
    release();
    await rig.until('OpenClaw to move on', () => rig.gateway.count(/dispatch complete/) >= dispatches);
    expect(owed()).toMatchObject({ replies: scripts.length, unsaved: 0 });
    return turns;
  }

  async function untilDelivered() {
    rig.feishu.fault = () => undefined;
    await rig.until('what is owed to arrive', () => owed().replies === 0, 90_000);
  }

  /** OpenClaw delivers an answer's image as a block. The second answer has two pages. */
  const withImages = () => [
    [{ text: `${ANSWER}\n${chart()}` }],
    [{ text: `${LONG}\n${chart()}`, chunkChars: 4000 }],
  ];

  function expectWhole([short, long]) {
    expect([kinds(short), kinds(long)]).toEqual([
      ['interactive', 'image'],
      ['interactive', 'interactive', 'image'],
    ]);
    expect(textsOf(short)[0].trim()).toBe(ANSWER);
    expect(
      textsOf(long)
        .join()
        .match(/第\d+号/g),
    ).toEqual(LONG.match(/第\d+号/g));
    for (const turn of [short, long]) {
      expect(turn.messages[0].card).toMatchObject({
        streaming: false,
        elements: { progress: expect.stringContaining('✅') },
      });
      expect(everShown(turn)).not.toContain('已中断');
    }
  }

  it('what is owed arrives after an orderly restart, but not in a chat that has been muted since', async () => {
    const [muted, ...turns] = await turnsIntoOutage([{ text: ANSWER }], ...withImages());
    await rig.stop();
    const file = join(rig.stateDir, 'openclaw.json');
    const config = JSON.parse(readFileSync(file, 'utf8'));
    const keyPrefix = `agent:main:feishu:direct:${muted.inbound.from.id}`;
    config.session.sendPolicy = { rules: [{ action: 'deny', match: { rawKeyPrefix: keyPrefix } }] };
    writeFileSync(file, JSON.stringify(config));
    await rig.start();
    await untilDelivered();
    await untilShown(rig, muted, '已中断');
    expectWhole(turns);
    expect(everShown(muted)).not.toContain('门店');
    expect(rig.gateway.log).toContain('is lost (the chat has been muted since)');
    expect(counted('failures')).toBe(1);
  });

  // Earlier hosts have no such command.
  if (version === DEFAULT_VERSION) {
    it('and after a reload of the plugin', async () => {
      const turns = await turnsIntoOutage(...withImages());
      const loadedAt = () => JSON.parse(readFileSync(join(folder, 'alive.json'), 'utf8')).loadedAt;
      const before = loadedAt();
      // The first try can fail while OpenClaw retires the old plugin.
      if ((await rig.openclaw('plugins', 'reload', 'feishu')).code !== 0)
        await rig.openclaw('plugins', 'reload', 'feishu');
      await rig.until('the new payload', () => loadedAt() > before);
      await untilDelivered();
      expectWhole(turns);
    });
  }

  describe.skipIf(lacks(mayMount, 'the right to mount a small disk'))('a crash', () => {
    const resumed = pause();
    let finished, cut, ended, late, uncounted;

    /** Plays a turn during which the payload's folder fills up. */
    async function turnOnFullDisk() {
      const copy = join(rig.home, 'copy');
      cpSync(folder, copy, { recursive: true });
      execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=256k', 'tmpfs', folder]);
      try {
        cpSync(copy, folder, { recursive: true });
        const { wait, release } = pause();
        const turn = await rig.chat().send({ steps: [{ before: wait, text: ANSWER }] });
        await rig.until('the card', () => turn.messages.length > 0);
        expect(() => writeFileSync(join(folder, 'filler'), Buffer.alloc(1 << 20))).toThrow('ENOSPC');
        release();
        await rig.settled();
        rmSync(join(folder, 'filler'));
        cpSync(folder, copy, { recursive: true });
        return turn;
      } finally {
        execFileSync('umount', ['--lazy', folder]);
        cpSync(copy, folder, { recursive: true });
      }
    }

    beforeAll(async () => {
      finished = await turnOnFullDisk();
      const countedBefore = counted('calls');
      const calls = Array.from({ length: 8 }, (_, n) => ({ tools: [exec(`sleep 1.${n}`)] }));
      const never = { before: () => new Promise(() => undefined) };
      cut = await rig
        .chat()
        .send({ steps: [...calls, never, { before: resumed.wait, text: 'After the restart.' }] });
      await rig.until('the last step', () => cut.played.length > calls.length);
      const metered = cut.calls.filter(({ op }) => op !== 'user.get').length;
      uncounted = { metered, missing: metered - (counted('calls') - countedBefore) };
      [ended, ...late] = await turnsIntoOutage([{ text: 'Never sent.' }], ...withImages());
      await rig.stop('SIGKILL');
      // That leaves an open card whose run OpenClaw has no cause to resume.
      const files = readdirSync(join(folder, 'owed')).map((name) => join(folder, 'owed', name));
      for (const file of files) if (readFileSync(file, 'utf8').includes('Never sent.')) rmSync(file);
      await rig.start();
      await untilDelivered();
    });

    it('loses nothing that is owed', () => expectWhole(late));

    it('leaves the card of a run that OpenClaw resumes saying that the job goes on', async () => {
      await untilShown(rig, cut, '重启后继续处理');
      resumed.release();
      await untilShown(rig, cut, 'After the restart.');
      expect(cut.messages[0].card.streaming).toBe(false);
      expect(everShown(cut)).not.toContain('已中断');
    });

    it('leaves the card of a run that does not go on interrupted', async () => {
      await untilShown(rig, ended, '已中断');
      expect(onlyCard(ended).progress).toContain('已中断');
    });

    it('leaves a card done that finished on a full disk', () => {
      expect(onlyCard(finished).progress).toContain('✅');
    });

    it('leaves about all of the cut turn’s calls counted', () => {
      expect(uncounted.metered).toBeGreaterThan(8);
      expect(uncounted.missing).toBeLessThanOrEqual(5);
    });
  });
});
