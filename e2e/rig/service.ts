// The rig's gateway as most people run it: under a real `systemd --user`, in the unit that OpenClaw writes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isAlive } from '../../app/common/process';
import { writeFile } from '../support/home';
import { startSystemd, unitPath, type Systemd } from '../support/systemd';
import { mustRun } from './cache';
import { Gateway, type SupervisedGateway } from './gateway';
import type { Host } from './host';

export const PRINT_UNIT = fileURLToPath(new URL('print-unit.mjs', import.meta.url));
export const UNIT = 'openclaw-gateway.service';

export class GatewayService extends Gateway implements SupervisedGateway {
  #lastPid = 0;

  constructor(
    readonly systemd: Systemd,
    private readonly logFile: string,
  ) {
    super();
  }

  get log(): string {
    return readFileSync(this.logFile, 'utf8');
  }

  get pid(): number | undefined {
    // This is polled, so systemd is asked only once the last process has gone.
    if (!this.#lastPid || !isAlive(this.#lastPid))
      this.#lastPid = Number(this.systemd.property(UNIT, 'MainPID'));
    return this.#lastPid || undefined;
  }

  get running(): boolean {
    return this.pid !== undefined;
  }

  start(): Promise<void> {
    return this.systemd.systemctl('start', UNIT);
  }

  async stop(signal: NodeJS.Signals): Promise<void> {
    if (signal !== 'SIGTERM' && this.running)
      await this.systemd.systemctl('kill', `--signal=${signal}`, UNIT);
    await this.systemd.systemctl('stop', UNIT);
  }
}

/** Sets variables over the unit's own, and logs to a file, since there is no journal. */
export function dropIn(logFile: string, env: NodeJS.ProcessEnv): string {
  const variables = Object.entries(env).map((pair) => `Environment=${JSON.stringify(pair.join('='))}\n`);
  return `[Service]\nStandardOutput=append:${logFile}\n${variables.join('')}`;
}

/** Starts systemd and defines the service, but does not start that. */
export async function installService(
  host: Host,
  bot: { home: string; env: NodeJS.ProcessEnv; port: number },
): Promise<GatewayService> {
  const { home, port } = bot;
  // With this set a gateway would never leave its restarts to systemd, as it does by default.
  const env: NodeJS.ProcessEnv = { ...bot.env, OPENCLAW_NO_RESPAWN: undefined };
  writeFile(unitPath(home, UNIT), await mustRun([host.node, PRINT_UNIT, host.core, String(port)], { env }));
  const logFile = writeFile(join(home, 'gateway.log'), '');
  const systemd = await startSystemd(home, env);
  // The unit sets NODE_OPTIONS, which must go on keeping the gateway on loopback.
  await systemd.addDropIn(UNIT, dropIn(logFile, { NODE_OPTIONS: env.NODE_OPTIONS }));
  return new GatewayService(systemd, logFile);
}
