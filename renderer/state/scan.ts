import type { Install, Scan } from '../../app/manager/api';
import { bridge } from './manager';
import { useStore } from './store';

/** What the window opens on: a bot that has lost its card, else one that is in use. */
const mostPressing = (installs: Install[]) =>
  installs.find(({ lost, active }) => lost && active !== false) ??
  installs.find(({ active }) => active !== false) ??
  installs[0];

export function acceptScan(scan: Scan): void {
  useStore.setState(({ selectedId, dialog }) => {
    const selected = scan.installs.find(({ id }) => id === selectedId) ?? mostPressing(scan.installs);
    const isMoot = dialog && 'id' in dialog && !scan.installs.some(({ id }) => id === dialog.id);
    return { scan, scanProblem: null, selectedId: selected?.id ?? null, dialog: isMoot ? null : dialog };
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
