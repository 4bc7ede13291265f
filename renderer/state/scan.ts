import type { Install, Scan } from '../../app/manager/api';
import { bridge } from './manager';
import { useStore, type State } from './store';

/** What the window opens on: a bot that has lost its card, else one that is in use. */
const mostPressing = (installs: Install[]) =>
  installs.find(({ lost, active }) => lost && active !== false) ??
  installs.find(({ active }) => active !== false) ??
  installs[0];

/** A task that ended on "now restart" has no more to say once someone has, by whatever means. */
function withoutSettled({ scan: before, tasks }: State, { installs }: Scan): State['tasks'] {
  const settled = installs.filter(({ id, gateway }) => {
    const ending = tasks[id]?.ending;
    if (!ending || ending.problem || gateway === 'restart-needed') return false;
    return before?.installs.find((install) => install.id === id)?.gateway === 'restart-needed';
  });
  return { ...tasks, ...Object.fromEntries(settled.map(({ id }) => [id, undefined])) };
}

export function acceptScan(scan: Scan): void {
  useStore.setState((state) => {
    const { selectedId, dialog } = state;
    const selected = scan.installs.find(({ id }) => id === selectedId) ?? mostPressing(scan.installs);
    const isMoot = dialog && 'id' in dialog && !scan.installs.some(({ id }) => id === dialog.id);
    return {
      scan,
      scanProblem: null,
      selectedId: selected?.id ?? null,
      dialog: isMoot ? null : dialog,
      tasks: withoutSettled(state, scan),
    };
  });
}

let latest = Promise.resolve();
let isWaiting = false;

/** Resolves once a scan that began after this call is in the store. Calls made during a scan share the next. */
export function rescan(): Promise<void> {
  if (isWaiting) return latest;
  isWaiting = true;
  return (latest = latest.then(async () => {
    isWaiting = false;
    const reply = await bridge.call('scan', {});
    if (reply.ok) acceptScan(reply.value);
    else useStore.setState({ scanProblem: reply.problem });
  }));
}
