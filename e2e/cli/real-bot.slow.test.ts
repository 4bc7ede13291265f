// The command on a real bot: what `doctor` says before any turn has run, and what becomes of owed answers.
// The tests of a host share one gateway, and run in order.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { mergeConfig } from '../rig/config';
import { DEFAULT_VERSION, prepareRig } from '../rig/rig';
import { cliWith } from '../support/home';
import { atTerminal } from '../support/terminal';
import { json } from './helpers';

const PLUGINS = {
  censor: `(api) => api.on('message_sending', () => {})`,
  signer: `(api) => api.on('reply_payload_sending', () => {})`,
  memory: `(api) => ['before_prompt_build', 'message_received', 'message_sent', 'agent_end'].forEach((name) => api.on(name, () => {}))`,
};
const OWNER = 'ou_owner';
const SEPARATE = ['doctor', '--fix', '--only', 'shared-history'];

describe.for([DEFAULT_VERSION, '2026.7.35'])('on %s', (version) => {
  let rig, bot;
  const configFile = () => join(rig.stateDir, 'openclaw.json');
  const config = () => JSON.parse(readFileSync(configFile(), 'utf8'));
  const sessions = () => rig.gateway.log.match(/(?<=dispatching to agent \(session=)[^)]+/g);

  beforeAll(async () => {
    rig = await prepareRig({
      version,
      patched: true,
      plugins: PLUGINS,
      // With no owner, the first pairing would make one, and the gateway would be busy with its new config.
      config: {
        commands: { ownerAllowFrom: [OWNER] },
        channels: { feishu: { dmPolicy: 'pairing', allowFrom: [OWNER] } },
      },
    });
    bot = { cli: cliWith(rig.env) };
  });
  afterAll(() => rig?.close());

  it('names each plugin whose hook keeps the card away, and no memory plugin', async () => {
    const { healthy, findings, report } = await json(bot, 'doctor');
    expect(healthy).toBe(false);
    expect(findings).toMatchObject([
      ...['censor', 'signer'].map((plugin) => ({
        code: 'rewriting-hook',
        severity: 'error',
        plugin,
        command: expect.stringContaining(`plugins disable ${plugin}`),
      })),
      { code: 'not-running' },
    ]);
    expect(report).toContain('The plugin “censor”');
    // Loading the plugins for a look must not pass for a gateway that runs the card.
    expect(() => readFileSync(join(rig.stateDir, 'feishu-patch', 'alive.json'))).toThrow(/ENOENT/);
  });

  it('notes a shared history once a second person is paired, and stays healthy', async () => {
    const entries = { censor: { enabled: false }, signer: { enabled: false } };
    writeFileSync(configFile(), JSON.stringify(mergeConfig(config(), { plugins: { entries } })));
    await rig.start();
    const colleague = rig.chat({ user: 'ou_colleague' });
    const asked = await colleague.send({ dropped: true });
    await rig.until('a pairing code', () => asked.messages.length > 0);
    const [, code] = /approve feishu (\w+)/.exec(asked.messages[0].text);
    expect(await rig.openclaw('pairing', 'approve', 'feishu', code)).toMatchObject({ exitCode: 0 });

    const diagnosis = await json(bot, 'doctor', '--fix', '--yes');
    expect(diagnosis.findings).toMatchObject([
      { code: 'shared-history', severity: 'note', command: `feishu-patch ${SEPARATE.join(' ')}` },
    ]);
    expect(diagnosis).toMatchObject({ exitCode: 0, healthy: true, changed: false, fixes: [] });

    for (const chat of [rig.chat({ user: OWNER }), colleague]) {
      const { messages } = await chat.turn([{ text: 'Hello.' }]);
      expect(messages[0].card.elements.progress).toContain('✅');
    }
    expect(new Set(sessions()).size).toBe(1);
  });

  // The fix is the same command on every host.
  it.runIf(version === DEFAULT_VERSION)(
    'separates the histories only after a yes, with no restart',
    async () => {
      const shown = await atTerminal(SEPARATE, rig.env, [['[y/N]', 'y']]);
      expect(shown).toMatch(/will forget the current conversation[^]*\[y\/N\][^]*Done:/);
      expect(shown).not.toContain('note:');
      await rig.chat({ user: OWNER }).turn([{ text: 'Hello again.' }]);
      expect(sessions().at(-1)).toContain(OWNER);
    },
  );
});
