// Other machines in the store. A machine's own page is selected as a bot is, by its id and a colon.
import type { Machine, Scan } from '../../app/manager/api';

export const pageIdOf = ({ id }: Pick<Machine, 'id'>): string => `${id}:`;

/** The machine whose page is shown: it is selected itself, or it is offline and one of its bots is selected. */
export const selectedMachine = (scan: Scan | null, selectedId: string | null): Machine | undefined =>
  scan?.machines?.find(
    (machine) =>
      selectedId === pageIdOf(machine) ||
      (machine.state !== 'online' && selectedId?.startsWith(pageIdOf(machine))),
  );
