// A gateway that systemd or the container engine runs on a machine, as its rig sees it.
import { Gateway, type SupervisedGateway } from '../rig/gateway';
import type { Machine } from './machine';

/** It counts as running from `start` to `stop`, so that a wait outlasts a restart or a crash in between. */
export class MachineGateway extends Gateway implements SupervisedGateway {
  /** Its pid on the machine would name another process here. */
  readonly pid = undefined;
  running = false;

  constructor(
    private readonly machine: Machine,
    private readonly supervisor: {
      log(): string;
      start(): Promise<void>;
      stop(kill: boolean): Promise<void>;
    },
  ) {
    super();
  }

  get log(): string {
    return this.supervisor.log();
  }

  async start(): Promise<void> {
    await this.supervisor.start();
    this.running = true;
  }

  async stop(signal: NodeJS.Signals): Promise<void> {
    const mustStop = this.running && this.machine.isOn;
    this.running = false;
    if (!mustStop) return;
    // A rig that is closing must go on to remove its files, whatever a test has done to the supervisor.
    await (signal === 'SIGKILL' ? this.supervisor.stop(true).catch(() => {}) : this.supervisor.stop(false));
  }
}
