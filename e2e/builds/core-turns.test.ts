// The core turns on each pairing that we call tested. FPM_VERSIONS, a list with commas, names other builds.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { rehearse } from '../../app/compat/rehearse';
import { testedPairings } from '../../app/openclaw/pairings';
import { pinnedVersions } from '../../patches/tools/artifacts';
import { json } from '../cli/helpers';
import { cardsOf, longCommand, statusesOf, untilAllClosed } from '../gateway/conversation-support';
import { mustRun } from '../rig/cache';
import { hasNewConfig, SESSION_PER_PERSON } from '../rig/config';
import { prepareRig, type Rig } from '../rig/rig';
import { answerOf, report, scenarios } from '../rig/scenarios';
import { CLI, cliWith } from '../support/home';

const pairings = testedPairings(process.env.FPM_VERSIONS?.split(',') ?? pinnedVersions());

describe.each(pairings)('plugin $plugin on OpenClaw $host', ({ plugin: version, host: hostVersion }) => {
  let rig: Rig;

  beforeAll(async () => {
    rig = await prepareRig({
      version,
      hostVersion,
      accounts: { hook: { connectionMode: 'webhook' } },
      // Even unpatched, 2026.6.11 fails a second person's turn in a shared session. 2026.7's onboarding separates them.
      config: hasNewConfig(hostVersion) ? {} : SESSION_PER_PERSON,
    });
    // A build that is on its way into the manifest is pinned in this home only.
    if (!pinnedVersions().includes(version)) {
      await mustRun([process.execPath, CLI, 'adopt', '--yes'], {
        env: { ...rig.env, npm_config_offline: 'true' },
      });
    }
    await rig.patch();
    await rig.start();
  });
  afterAll(() => rig?.close());

  /** The elements of the turn's only message, which must be a closed card. */
  async function cardOf(steps, chat = rig.chat()) {
    const { messages } = await chat.turn(steps);
    expect(messages.map(({ card }) => card?.streaming)).toEqual([false]);
    return messages[0].card.elements;
  }

  it('answers a plain question in one card with no panel', async () => {
    const card = await cardOf(scenarios.plain);
    expect(card.content).toBe(answerOf(scenarios.plain));
    expect(card.progress).toContain('✅ 完成');
    expect(card).not.toHaveProperty('detailspanel');
    expect(rig.gateway.log).toMatch(/turn api calls: total=\d+/);
  });

  it('is seen to be connected in both modes, where the plugin reports that', async () => {
    expect(await json({ cli: cliWith(rig.env) }, 'doctor')).toMatchObject({
      healthy: true,
      connection: version.startsWith('2026.6.') ? 'unknown' : 'connected',
    });
  });

  it('answers over the webhook as well', async () => {
    const card = await cardOf(scenarios.tools3, rig.chat({ account: 'hook' }));
    expect(card.content).toBe(answerOf(scenarios.tools3));
  });

  it.each(['off', 'on'])('gives twelve tools one card with verbose %s', async (verbose) => {
    const chat = rig.chat();
    await chat.command(`/verbose ${verbose}`);
    const card = await cardOf(scenarios.tools12, chat);
    expect(card.content).toBe(answerOf(scenarios.tools12));
    expect(card.progress).toContain('✅ 完成 · 已执行 12 个工具');
    expect(card.detailspanel_body).toMatch(/echo item.+11/);
  });

  it('marks failed tools, and keeps the answer', async () => {
    const card = await cardOf(scenarios.fail);
    expect(card.content).toContain(answerOf(scenarios.fail));
    expect(card.progress).toContain('✅ 完成');
    expect(card.detailspanel_body).toMatch(/✗.*exit 3.*no such report/);
  });

  it('answers in a group, and shows no target of a tool there', async () => {
    const card = await cardOf(scenarios.silent3, rig.chat({ group: true }));
    expect(card.content).toBe(answerOf(scenarios.silent3));
    expect(card.progress).toContain('已执行 3 个工具');
    expect(card.detailspanel_body).not.toContain('notes');
  });

  // Even unpatched, 2026.6.11 fails a message that has waited for its session.
  if (!hostVersion.startsWith('2026.6.')) {
    it('hears /stop behind messages that wait, and then answers the others', async () => {
      const chat = rig.chat({ group: true });
      const command = longCommand(rig);
      const turn = await chat.send({ steps: [{ tools: [command.call] }] });
      await command.started();
      for (const text of ['One.', 'Two.']) await chat.as().send({ steps: [{ text }] });
      await rig.until('their cards', () => cardsOf(turn).length === 3);
      await chat.send({ text: '/stop' });
      await untilAllClosed(rig, turn, 3);
      expect(statusesOf(turn)).toEqual(['⏹ 已停止', '✅ 完成', '✅ 完成']);
    });
  }

  it('does not call a failed run done', async () => {
    expect((await cardOf(scenarios.modelError)).progress).toContain('未完成');
  });

  it('sends a long answer in pages, whole and once', async () => {
    const text = report(800);
    const { messages } = await rig.chat().turn([{ text, chunkChars: 1000 }]);
    expect(messages.length).toBeGreaterThan(1);
    expect(messages.map(({ card }) => card.elements.content).join('\n\n')).toBe(text);
    expect(messages.filter(({ card }) => card.streaming)).toEqual([]);
  });

  it('delivers the answer when Feishu refuses every write to a card', async ({ onTestFinished }) => {
    rig.feishu.fault = ({ body }) => ('sequence' in body ? { kind: 'refuse', code: 200220 } : undefined);
    onTestFinished(() => void (rig.feishu.fault = () => undefined));
    const { messages } = await rig.chat().turn(scenarios.plain);
    expect(messages.filter(({ text }) => text.includes(answerOf(scenarios.plain)))).toHaveLength(1);
  });

  it('passes the rehearsal on its own OpenClaw', async () => {
    const { bundle, host, env } = rig;
    const pluginRoot = dirname(bundle).replace(/[\\/]dist([\\/]\.setup)?$/, '');
    const childScript = 'dist/rehearsal/child.mjs';
    const { passed, report } = await rehearse({
      ...host,
      pluginRoot,
      bundle,
      patched: readFileSync(bundle),
      childScript,
      env,
    });
    expect(passed, report).toBe(true);
  });
});
