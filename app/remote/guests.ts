// WSL distros and containers on this computer, each reached as a machine of its own. Where our manager cannot
// start in one, its bot stays in the list as a folder of this computer's.
import { advise, Failure } from '../manager/advice';
import type { Machine, Scan } from '../manager/api';
import { runningGuests, type RunningGuest } from '../openclaw/guests';
import type { Platform } from '../openclaw/platform';
import { RemoteMachine, type MachineDeps } from './machine';
import { machineIdOf } from './store';
import { childShell } from './transport/shell';

const idOf = ({ kind, name }: RunningGuest) => machineIdOf(kind, name);

export class Guests {
  readonly machines = new Map<string, RemoteMachine>();
  private running: RunningGuest[] = [];
  private searching?: Promise<void>;

  constructor(
    private readonly platform: Platform,
    private readonly deps: MachineDeps,
  ) {}

  search(): Promise<void> {
    this.searching ??= runningGuests(this.platform).then((running) => {
      this.searching = undefined;
      this.syncMachines(running);
    });
    return this.searching;
  }

  /** The guests to list: those with bots, and unreachable ones that were busy or whose bots `local` does not show. */
  describe(local: Scan): Machine[] {
    return this.running.flatMap((guest) => {
      const machine = this.machines.get(idOf(guest));
      // After "remove everything" it is left alone.
      if (!machine || machine.isClosed) return [];
      const described = machine.describe();
      const isListedLocally = guest.folders.some(({ here }) =>
        local.bots.some((bot) => bot.stateDir === here),
      );
      const isListed = machine.scan ? machine.scan.bots.length > 0 : !isListedLocally || described.wasBusy;
      return isListed ? described : [];
    });
  }

  /** This computer's paths to the state dirs that a guest's own manager handles. */
  managedFolders(): string[] {
    return this.running.flatMap((guest) => {
      const bots = this.machines.get(idOf(guest))?.scan?.bots ?? [];
      return guest.folders
        .filter(({ inside }) => bots.some((bot) => bot.stateDir === inside))
        .map(({ here }) => here);
    });
  }

  private syncMachines(running: RunningGuest[]): void {
    const ids = running.map(idOf);
    const gone = [...this.machines].filter(([id]) => !ids.includes(id));
    this.running = running;
    for (const [id, machine] of gone) {
      machine.close();
      this.machines.delete(id);
      this.deps.emit({ type: 'changed', bots: [`${id}:`] });
    }
    for (const guest of running.filter((found) => !this.machines.has(idOf(found)))) {
      const machine = this.machineFor(guest);
      this.machines.set(machine.spec.id, machine);
      machine.refresh();
    }
  }

  private machineFor(guest: RunningGuest): RemoteMachine {
    const { kind, name, shell } = guest;
    const id = idOf(guest);
    let isFirst = true;
    const open = async () => {
      // wsl.exe would start a distro that its user has stopped since.
      if (!isFirst) await this.search();
      isFirst = false;
      if (!this.machines.has(id)) throw new Failure(advise('gone'));
      return childShell(shell, this.platform.env);
    };
    return new RemoteMachine({ id, kind, name, address: null, lastSeen: null, open }, this.deps);
  }
}
