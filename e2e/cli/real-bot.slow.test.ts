// The command on a real bot: what `doctor` says before any turn has run, and what becomes of owed answers.
// The tests of a host share one gateway, and run in order.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { listFolder } from '../../app/common/read';
import { textsOf } from '../gateway/card-support';
import { managerOn } from '../gateway/restart-support';
import { DEFAULT_VERSION, prepareRig } from '../rig/rig';
import { cliWith } from '../support/home';
import { value } from '../support/manager';
import { owedFolder } from '../support/owed';
import { atTerminal } from '../support/terminal';
import { json } from './helpers';

const PLUGINS = {
  censor: `(api) => api.on('message_sending', () => {})`,
  signer: `(api) => api.on('reply_payload_sending', () => {})`,
  unused: `(api) => api.on('message_sending', () => {})`,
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
        plugins: { entries: { unused: { enabled: false } } },
        commands: { ownerAllowFrom: [OWNER] },
        channels: { feishu: { dmPolicy: 'pairing', allowFrom: [OWNER] } },
      },
    });
    bot = { cli: cliWith(rig.env) };
  });
  afterAll(() => rig?.close());

  it('names each plugin whose hook keeps the card away, and none that is off or keeps memories', async () => {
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
    expect(existsSync(join(rig.stateDir, 'feishu-patch', 'alive.json'))).toBe(false);
  });

  it('notes a shared history once a second person is paired, and stays healthy', async () => {
    // With no other plugin left, the doctor is spared a slow inspection.
    const plugins = { entries: { feishu: { enabled: true } } };
    writeFileSync(configFile(), JSON.stringify({ ...config(), plugins }));
    await rig.start();
    const colleague = rig.chat({ user: 'ou_colleague' });
    const asked = await colleague.send({ dropped: true });
    await rig.until('a pairing code', () => asked.messages.length > 0);
    await rig.approvePairing(asked.messages[0].text);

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

  // The fix is the same edit on every host, and only the newest can be restarted from here with no service.
  if (version !== DEFAULT_VERSION) return;

  it('separates the histories only after a yes, with no restart', async () => {
    const shown = await atTerminal(SEPARATE, rig.env, [['[y/N]', 'y']]);
    expect(shown).toMatch(/will forget the current conversation[^]*\[y\/N\][^]*Done:/);
    expect(shown).not.toContain('note:');
    const nextSession = async () => {
      await rig.chat({ user: OWNER }).turn([{ text: 'Hello again.' }]);
      return sessions().at(-1);
    };
    // The gateway notices the saved config a moment later.
    await expect.poll(nextSession, { timeout: 120_000 }).toContain(OWNER);
  });

  describe('an answer that Feishu has not taken', () => {
    const owed = () => listFolder(owedFolder(rig.stateDir));
    const endOutage = () => void (rig.feishu.fault = () => undefined);

    /** Resolves once OpenClaw has finished with the turn. Feishu takes no write from the answer's first word on. */
    async function turnIntoOutage(answer) {
      const dispatches = () => rig.gateway.count(/dispatch complete/);
      const before = dispatches();
      let isAway = false;
      rig.feishu.fault = ({ op, body }) => {
        isAway ||= JSON.stringify(body).includes(answer);
        return isAway && /^(card|element|message)/.test(op) ? { kind: 'drop' } : undefined;
      };
      const turn = await rig.chat({ user: OWNER }).send({ steps: [{ thinkMs: 1000, text: answer }] });
      await rig.until('OpenClaw to move on', () => dispatches() > before);
      expect(owed()).not.toEqual([]);
      return turn;
    }

    it('does not hold up a restart, and arrives while a rollback waits', async () => {
      const turn = await turnIntoOutage('Forty boxes.');
      expect(await json(bot, 'restart')).toMatchObject({ restart: { result: 'healthy' } });
      expect(owed()).not.toEqual([]);

      const manager = managerOn(rig, () => {});
      manager.subscribe(({ step }) => step === 'deliver' && endOutage());
      const [{ id, sha256: seen }] = (await value(manager.scan({}))).installs;
      expect(await value(manager.rollback({ id, seen }))).toMatchObject({ changed: true, discarded: 0 });
      expect([textsOf(turn), owed()]).toEqual([['Forty boxes.'], []]);
    });

    it('is reported and deleted by remove', async () => {
      expect(await json(bot, 'install')).toMatchObject({ install: { gateway: 'live' } });
      await turnIntoOutage('Fifty boxes.');
      const removal = await json(bot, 'remove', '--now');
      expect(removal).toMatchObject({ exitCode: 0, discarded: 1 });
      expect(JSON.stringify(removal)).not.toContain('Fifty');
      expect(existsSync(join(rig.stateDir, 'feishu-patch'))).toBe(false);
    });
  });
});
