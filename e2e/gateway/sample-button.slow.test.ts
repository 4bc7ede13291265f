// A click on the sample's button, on real gateways with and without the patch.
import { expect, it, onTestFinished } from 'vitest';
import { run } from '../../app/openclaw/run';
import { lastSample } from '../compat/sample-button';
import { startRig, type RigOptions } from '../rig/rig';
import { CLI } from '../support/home';
import { useSettings } from './card-support';

const channels = { feishu: { dmPolicy: 'allowlist', allowFrom: ['ou_han', 'ou_li'] } };

async function start({ config, ...options }: RigOptions) {
  const rig = await startRig({ ...options, config: { channels, ...config } });
  onTestFinished(() => rig.close());
  async function cli(...args: string[]) {
    const command = [process.execPath, CLI, ...args, '--state-dir', rig.stateDir];
    return (await run(command, { env: rig.env, timeoutMs: 240_000 })).stdout;
  }
  const clicks = async () => JSON.parse(await cli('status', '--json')).installs[0].sampleClicks;
  return { rig, cli, clicks };
}

it.for(['2026.9.5', '2026.6.11'])(
  'patched %s: a click is answered, and `status` shows it',
  async (version) => {
    const accounts = { sales: { connectionMode: 'webhook' } };
    const { rig, cli, clicks } = await start({ version, patched: true, accounts });
    const printed = await cli('test-card', '--to', 'ou_han', '--account', 'default');
    expect(printed).toMatch(/feishu-patch status.*200340.*persistent connection.*event\?tab=callback/s);
    expect(await clicks()).toEqual([]);

    const sample = lastSample(rig, { user: 'ou_han' });
    await sample.click({ by: 'ou_li' });
    await sample.click();
    await rig.until('the answer', () => sample.answers().length > 0);
    expect(await clicks()).toEqual([{ account: 'default', at: expect.any(Number) }]);
    expect(sample.answers().map(({ text }) => text)).toEqual(['✅ 按钮可用：机器人收到了你的点击。']);

    useSettings(rig, { language: 'en' });
    const { button } = JSON.parse(await cli('test-card', '--to', 'ou_li', '--account', 'sales', '--json'));
    const second = lastSample(rig, { user: 'ou_li', account: 'sales' });
    expect(second.text).toContain('the same Request URL');
    await second.click();
    await rig.until('the answer', () => second.answers().length > 0);
    expect(second.answers()).toMatchObject([{ text: '✅ Buttons work: your click reached the bot.' }]);
    expect((await clicks()).find(({ account }) => account === button.account).at).toBeGreaterThan(
      button.sentAt,
    );
    expect(await cli('status')).toMatch(/buttons +work for default \(clicked .*; work for sales/);
  },
);

it.for(['2026.9.5', '2026.6.11'])(
  'unpatched %s: a click runs a command, and never the model',
  async (version) => {
    const { rig, cli, clicks } = await start({
      version,
      config: { commands: { allowFrom: { '*': ['ou_han'] } } },
    });
    async function answersTo(user: string) {
      expect(await cli('test-card', '--to', user)).toContain('look for the result in the chat');
      const sample = lastSample(rig, { user });
      await sample.click({ isDispatched: true });
      await rig.settled();
      return sample.answers().map(({ text }) => text);
    }
    expect(await answersTo('ou_han')).toEqual([expect.stringMatching(/Identity.*ou_han/s)]);
    // OpenClaw ignores the command of someone who may give none, and then warns of the empty reply.
    expect(await answersTo('ou_li')).toEqual([expect.stringMatching(/^⚠️/)]);
    expect(rig.model.lastActiveAt()).toBe(0);
    expect(await clicks()).toBeNull();
  },
);
