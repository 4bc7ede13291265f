// While an operation waits for the bot, --now skips the wait, and Ctrl+C cancels a pending restart.
import type { Manager, OperationStep, OperationCommand } from '../manager/api';

export const WAIT_STEPS: OperationStep[] = ['deliver', 'wait'];

export function controlWaits(manager: Manager, now = false): void {
  let cancel = () => {};
  manager.subscribe((event) => {
    if (event.type !== 'step') return;
    // At any other step, Ctrl+C ends the command as usual.
    process.off('SIGINT', cancel);
    const controlOperation = (command: OperationCommand) =>
      void manager.controlOperation({ ...(event.id && { id: event.id }), command });
    if (now && WAIT_STEPS.includes(event.step)) return controlOperation('now');
    if (event.step !== 'wait') return;
    cancel = () => controlOperation('cancel');
    process.once('SIGINT', cancel);
  });
}
