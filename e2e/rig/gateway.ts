// A gateway as the rig sees it, and one run of `openclaw gateway` as from a terminal.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Host } from './host';

const STOP_GRACE_MS = 10_000;
const live = new Set<GatewayProcess>();

// A gateway has a process group of its own, so that its tools end with it. Ctrl-C therefore misses it.
process.on('exit', () => live.forEach((gateway) => gateway.kill()));
for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  process.once(signal, () => {
    live.forEach((gateway) => gateway.kill());
    process.kill(process.pid, signal);
  });
}

export abstract class Gateway {
  /** All that it has printed. */
  abstract readonly log: string;
  abstract readonly pid: number | undefined;
  abstract readonly running: boolean;
  abstract stop(signal: NodeJS.Signals): Promise<void>;

  /** How often the log has matched so far. */
  count(pattern: RegExp): number {
    return this.log.match(new RegExp(pattern, 'g'))?.length ?? 0;
  }
}

/** One for all runs, since anyone may restart it. Its log goes on from run to run. */
export type SupervisedGateway = Gateway & { start(): Promise<void> };

export class GatewayProcess extends Gateway {
  log = '';
  readonly #child: ChildProcess;

  constructor(host: Host, options: { cwd: string; env: NodeJS.ProcessEnv }) {
    super();
    this.#child = spawn(host.node, [join(host.core, 'openclaw.mjs'), 'gateway', 'run'], {
      ...options,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [this.#child.stdout, this.#child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => (this.log += text));
    }
    live.add(this);
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  get running(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  /** Signals it, as a service manager would, and insists after a while. */
  async stop(signal: NodeJS.Signals): Promise<void> {
    const exited = this.running ? once(this.#child, 'exit') : undefined;
    this.#child.kill(signal);
    await Promise.race([exited, sleep(STOP_GRACE_MS, undefined, { ref: false })]);
    this.kill();
    await exited;
  }

  kill(): void {
    if (!live.delete(this) || !this.pid) return;
    try {
      process.kill(-this.pid, 'SIGKILL');
    } catch {
      // Nothing of its group is left.
    }
  }
}
