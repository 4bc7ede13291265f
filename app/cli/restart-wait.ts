// The terminal's part in a restart that waits for the bot: --now skips the wait, and Ctrl+C cancels it.
import type { Manager, Order } from '../manager/api';

export function steerWaits(manager: Manager, now = false): void {
  let cancel = () => {};
  manager.subscribe((event) => {
    if (event.type !== 'step') return;
    // At any other step, Ctrl+C ends the command as usual.
    process.off('SIGINT', cancel);
    if (event.step !== 'wait') return;
    const steer = (order: Order) => void manager.steer({ ...(event.id && { id: event.id }), order });
    if (now) return steer('now');
    cancel = () => steer('cancel');
    process.once('SIGINT', cancel);
  });
}
