// A gateway and an `openclaw` that do as a test says, for endings that a real one takes minutes to reach.
// Their answers are those that e2e/gateway gets from the real ones. Each moves the clock on, so no limit is waited out.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { run, type Finished } from '../../app/openclaw/run';
import { DATA_FOLDER, PATCH_REPORT_FILE } from '../../patches/card/contract/patch-report';
import { REVISION } from '../../patches/card/contract/revision';
import { listen } from '../rig/serve';
import { holdGatewayLock } from './gateway-lock';
import { writeFile } from './home';
import { managerIn } from './manager';
import { scratchHome } from './scratch';

/** `hangs` runs a real process that never ends. */
type Reply = Finished | 'hangs';

export const printed = (json: object, exitCode = 0): Finished => ({
  exitCode,
  timedOut: false,
  stdout: JSON.stringify(json),
  stderr: '',
});

/** `env` is the gateway's own environment. */
export async function mockGateway({ hostVersion = '2026.9.6', version = '2026.9.5', env = {} } = {}) {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const pass = (ms: number) => vi.setSystemTime(Date.now() + ms);
  const startedAt = Date.now() - 60_000;
  const server = await listen(
    createServer((_, response) => {
      pass(4_000);
      const { failing, isFrozen } = gateway;
      const uptimeMs = Date.now() - startedAt;
      if (!isFrozen) response.end(JSON.stringify({ ready: failing.length === 0, failing, uptimeMs }));
    }),
  );
  onTestFinished(server.close);

  const home = scratchHome();
  const core = join(home.path, 'core');
  writeFile(join(core, 'package.json'), JSON.stringify({ name: 'openclaw', version: hostVersion }));
  writeFile(join(core, 'openclaw.mjs'), 'setInterval(() => {}, 1000);');
  const plugin = await home.addPlugin({ core, version, config: { gateway: { port: server.port } } });
  const lock = holdGatewayLock(plugin.stateDir, server.port, { env });
  onTestFinished(lock.release);
  const isPatched = () => !readFileSync(plugin.bundle).equals(plugin.pristine);

  const gateway = {
    failing: [] as string[],
    isFrozen: false,
    account: { accountId: 'default', running: true, connected: true } as object,
    /** OpenClaw's commands so far, each by its first two words or by the method that it calls. */
    asked: [] as string[],
    pass,
    isPatched,
    /** Restarts, and keeps the code that it had. */
    restart(): Finished {
      lock.renew();
      return printed({ ok: true });
    },
    /** Restarts on the code that is on disk. */
    load(): Finished {
      const patchReport = { version: 1, revision: REVISION, pid: process.pid, loadedAt: Date.now() };
      if (isPatched())
        writeFile(join(plugin.stateDir, DATA_FOLDER, PATCH_REPORT_FILE), JSON.stringify(patchReport));
      return gateway.restart();
    },
  };
  const commands: Record<string, () => Reply> = {
    'config validate': () => printed({ valid: true }),
    'gateway.restart.preflight': () => printed({ safe: true }),
    'gateway.restart.request': () => gateway.load(),
    'channels status': () => printed({ channelAccounts: { feishu: [gateway.account] } }),
  };
  const runMock: typeof run = async (command, options) => {
    if (!command[1]?.endsWith('openclaw.mjs')) return run(command, options);
    const name = (command[3] === 'call' ? command.slice(4, 5) : command.slice(2, 4)).join(' ');
    gateway.asked.push(name);
    pass(20_000);
    const reply = commands[name]?.() ?? printed({ ok: false, error: 'unknown command' }, 1);
    return reply === 'hangs' ? run(command, { ...options, timeoutMs: 200 }) : reply;
  };
  const app = managerIn(home, { platform: { ...home.platform, run: runMock } });
  return { ...app, home, plugin, lock: lock.path, server, gateway, commands };
}
