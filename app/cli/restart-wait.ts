// The terminal's part in waiting for the bot: --now skips each wait, and Ctrl+C cancels a restart that waits.
import type { Manager, OperationStep, Order } from '../manager/api';

export const WAITS: OperationStep[] = ['deliver', 'wait'];

export function steerWaits(manager: Manager, now = false): void {
  let cancel = () => {};
  manager.subscribe((event) => {
    if (event.type !== 'step') return;
    // At any other step, Ctrl+C ends the command as usual.
    process.off('SIGINT', cancel);
    const steer = (order: Order) => void manager.steer({ ...(event.id && { id: event.id }), order });
    if (now && WAITS.includes(event.step)) return steer('now');
    if (event.step !== 'wait') return;
    cancel = () => steer('cancel');
    process.once('SIGINT', cancel);
  });
}
