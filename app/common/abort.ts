/** Aborts as soon as one of `signals` does. Node 18, which the oldest tested Electron has, lacks `AbortSignal.any`. */
export function anySignal(signals: AbortSignal[]): AbortSignal {
  if (typeof AbortSignal.any === 'function') return AbortSignal.any(signals);
  const combined = new AbortController();
  for (const signal of signals) {
    const abort = () => combined.abort(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, { signal: combined.signal });
  }
  return combined.signal;
}
