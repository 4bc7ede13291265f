// How a rollback takes effect with no restart. A running payload leaves each new turn to the plugin
// - while `state.json` says that it is dismissed, and
// - for good once its patch report is gone, which is what `remove` does. It then writes no file again.
import * as v from 'valibot';

export const STATE_FILE = 'state.json';

/** `dismissed` is the `loadedAt` of the payload that was told to go, so no two clocks are compared. */
export const Dismissal = v.object({ dismissed: v.fallback(v.number(), 0) });

/** A payload that was loaded later was on disk again by then. */
export const isDismissed = (state: unknown, loadedAt: number): boolean =>
  loadedAt <= v.parse(v.fallback(Dismissal, { dismissed: 0 }), state).dismissed;
