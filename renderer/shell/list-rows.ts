// The order of the list: whatever needs attention, on any machine, and then each machine with the rest of its bots.
import type { Bot, Machine, Scan } from '../../app/manager/api';
import { attentionOf, CALM, rankOf, type Attention } from '../../app/manager/attention';
import { STATES } from '../servers/words';
import { isOn, pageIdOf } from '../state/machines';
import { standingOf } from '../state/scan';
import type { State } from '../state/store';

/** `id` is what selects it. `isNested`: it is, or is in, a place on a server or a distro. */
export type Row = { id: string; isNested: boolean } & ({ bot: Bot } | { machine: Machine });

/** By a row's id. */
export type Ranks = Record<string, number>;

/** A scan has none of an offline machine's bots, so its own row asks for attention in their place. */
export const attentionOfMachine = ({ state }: Machine): Attention | null =>
  state === 'offline' ? { severity: 'warning', label: STATES.offline } : null;

/** This computer's bots, then each machine before its own. */
export function rowsOf({ bots, machines = [] }: Scan): Row[] {
  return [undefined, ...machines].flatMap((machine): Row[] => {
    const isNested = Boolean(machine?.within);
    const own = bots
      .filter(({ machineId }) => machineId === machine?.id)
      .map((bot) => ({ id: bot.id, isNested, bot }));
    return machine ? [{ id: pageIdOf(machine), isNested, machine }, ...own] : own;
  });
}

export function ranksOf(state: State): Ranks {
  const attention = (row: Row) =>
    'bot' in row ? attentionOf(standingOf(state, row.bot)) : attentionOfMachine(row.machine);
  return Object.fromEntries(
    (state.scan ? rowsOf(state.scan) : []).map((row) => [row.id, rankOf(attention(row))]),
  );
}

/** The ids of the rows that need attention, the worst first. */
export const needingAttention = (ranks: Ranks): string[] =>
  Object.entries(ranks)
    .filter(([, rank]) => rank < CALM)
    .sort(([, one], [, other]) => one - other)
    .map(([id]) => id);

export function arrange(rows: Row[], ranks: Ranks, selectedId: string | null): { top: Row[]; rest: Row[] } {
  const top = needingAttention(ranks).flatMap((id) => rows.filter((row) => row.id === id));
  const others = rows.filter((row) => !top.includes(row));
  // A server's own page is where it is forgotten. An account or a container is only a heading for its bots.
  const isEmptyHeading = (row: Row) =>
    'machine' in row &&
    row.machine.kind !== 'ssh' &&
    row.id !== selectedId &&
    top.some(({ id }) => isOn(row.machine, id)) &&
    !others.some((other) => other !== row && isOn(row.machine, other.id));
  return { top, rest: others.filter((row) => !isEmptyHeading(row)) };
}
