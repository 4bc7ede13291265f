// Sends events to subscribers. Safe in a browser.

export interface Emitter<Event> {
  emit: (event: Event) => void;
  /** Returns the function that unsubscribes. */
  subscribe: (listener: (event: Event) => void) => () => void;
}

export function createEmitter<Event>(): Emitter<Event> {
  const listeners = new Set<(event: Event) => void>();
  return {
    emit(event) {
      for (const listener of listeners) {
        try {
          listener(event);
        } catch {
          // A failing listener, such as a window that has closed, must not interrupt the write that emits.
        }
      }
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => {
        listeners.delete(listener);
      };
    },
  };
}
