// Other machines in the store. A machine's own page is selected as a bot is, by its id and a colon.
import type { Machine, Scan } from '../../app/manager/api';

export const pageIdOf = ({ id }: Pick<Machine, 'id'>): string => `${id}:`;

/** Stands for a machine's page until there is a bot to show in its place. */
export const waitingPageIdOf = (machine: Pick<Machine, 'id'>): string => `${pageIdOf(machine)}*`;

/** Whether a bot or a page is this machine's, or that of an account or a container on it. */
export const isOn = (machine: Pick<Machine, 'id'>, id: string | null): boolean =>
  id?.startsWith(machine.id) ?? false;

/** The machine whose page is shown: it is selected itself, or it is offline and one of its bots is selected. */
export const selectedMachine = (scan: Scan | null, selectedId: string | null): Machine | undefined =>
  scan?.machines?.find(
    (machine) =>
      selectedId === pageIdOf(machine) ||
      (selectedId === waitingPageIdOf(machine) && scan.bots.length === 0) ||
      (machine.state !== 'online' && isOn(machine, selectedId)),
  );
