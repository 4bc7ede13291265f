// A real `systemd --user` for a scratch home. No system manager is started, and the machine's own is never asked.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { mustRun } from '../rig/cache';
import { writeFile } from './home';
import { lacks } from './needs';

const SCRIPT = fileURLToPath(new URL('systemd-user.sh', import.meta.url));
const START_TIMEOUT_MS = 120_000;

export function lacksSystemd(): boolean {
  const canRun =
    process.getuid?.() === 0 &&
    existsSync('/lib/systemd/systemd') &&
    spawnSync('unshare', ['--mount', 'true']).status === 0;
  return lacks(canRun, 'systemd, and root with the right to mount');
}

export interface Systemd {
  /** What a command needs in its environment to reach this systemd. */
  env: NodeJS.ProcessEnv;
  /** Rejects unless it succeeds. */
  systemctl(...args: string[]): Promise<void>;
  property(unit: string, name: string): string;
  /** Adds settings to a unit and leaves its own file as it is. */
  addDropIn(unit: string, text: string): Promise<void>;
  /** Ends systemd and every process of its units. */
  close(): Promise<void>;
}

export const unitPath = (home: string, ...name: string[]): string =>
  join(home, '.config', 'systemd', 'user', ...name);

/** Every unit inherits `inherited`. */
export async function startSystemd(home: string, inherited: NodeJS.ProcessEnv): Promise<Systemd> {
  const runtimeDir = join(home, 'run');
  mkdirSync(runtimeDir, { mode: 0o700 });
  const env = { ...inherited, HOME: home, XDG_RUNTIME_DIR: runtimeDir };
  // Detached, so that Ctrl-C misses it: it cleans up when its stdin closes, however this process ends.
  const child = spawn('unshare', ['--mount', 'sh', SCRIPT], {
    env,
    detached: true,
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  const exited = once(child, 'exit');

  const systemd: Systemd = {
    env: { XDG_RUNTIME_DIR: runtimeDir },
    async systemctl(...args) {
      await mustRun(['systemctl', '--user', ...args], { env });
    },
    property: (unit, name) =>
      execFileSync('systemctl', ['--user', 'show', '--value', `--property=${name}`, unit], {
        env,
        encoding: 'utf8',
      }).trim(),
    async addDropIn(unit, text) {
      writeFile(unitPath(home, `${unit}.d`, 'test.conf'), text);
      await systemd.systemctl('daemon-reload');
    },
    async close() {
      child.stdin.end();
      await exited;
    },
  };

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (spawnSync('systemctl', ['--user', 'is-active', 'default.target'], { env }).status !== 0) {
    if (child.exitCode !== null || Date.now() > deadline) {
      await systemd.close();
      throw new Error('systemd --user did not start.');
    }
    await sleep(100);
  }
  return systemd;
}
