// One running bot with Keep it on, and its managers, each a process of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { appDataDir } from '../../app/manager';
import { httpBridge } from '../../renderer/bridge/http';
import { hiddenBeside } from '../cli/helpers';
import { scratchCrontab } from '../support/crontab';
import { addHeldBot } from '../support/held-bot';
import { CLI, ROOT, type Home } from '../support/home';
import { value } from '../support/manager';
import { serve } from '../window/serve';

const INJECT = join(ROOT, 'e2e', 'cli', 'inject.cjs');

export async function botWithManagers(home: Home, defer: (cleanUp: () => Promise<void> | void) => void) {
  scratchCrontab(home);
  const bot = await addHeldBot({ home });
  defer(bot.close);
  const { plugin } = bot;
  await home.cli('watch', 'on');
  const jobs = join(appDataDir(home.platform), 'keep-on');
  const [botId = ''] = readdirSync(jobs);

  /** `env` may hold KILL_AT, KILL_ON or PAUSE_AT. */
  function start(script: string, args: string[], env: NodeJS.ProcessEnv = {}) {
    const child = spawn(process.execPath, ['-r', INJECT, script, ...args], { env: { ...home.env, ...env } });
    let printed = '';
    const paused = new Promise<void>((resolve) => {
      child.stdout.on('data', (chunk) => (printed += String(chunk)).includes('paused\n') && resolve());
    });
    child.stderr.on('data', (chunk) => (printed += String(chunk)));
    const ended = once(child, 'close').then(([exitCode]) => ({
      exitCode: exitCode as number | null,
      printed,
    }));
    async function kill() {
      child.kill('SIGKILL');
      await ended;
    }
    defer(kill);
    return { ended, paused, kill, resume: () => void child.stdin.end() };
  }

  /** The manager behind a window, with the calls that its page makes. */
  async function openWindow() {
    const served = await serve(home.env);
    defer(() => served.stop('SIGKILL'));
    const { origin, hash } = new URL(served.url);
    const bridge = httpBridge(origin, () => hash.replace('#token=', ''));
    async function look() {
      const { bots, installs } = await value(bridge.call('scan', {}));
      const [[found], [install]] = [bots, installs];
      if (!found || !install) throw new Error('The window lists no bot.');
      return { ...found, install, target: { id: install.id, seen: install.sha256 } };
    }
    return { bridge, look, kill: () => served.stop('SIGKILL') };
  }

  return {
    ...bot,
    botId,
    dataDir: join(plugin.stateDir, 'feishu-patch'),
    openWindow,
    startCommand: (args: string[], env?: NodeJS.ProcessEnv) => start(CLI, args, env),
    /** One run of the scheduled job. */
    startJob: (env?: NodeJS.ProcessEnv) => start(join(jobs, botId, 'run.cjs'), [], env),
    /** As an update does that installs the same version again: our backups go with the old folder. */
    reinstallPlugin() {
      writeFileSync(plugin.bundle, plugin.pristine);
      for (const name of hiddenBeside(plugin))
        rmSync(join(dirname(plugin.bundle), name), { recursive: true });
    },
  };
}
