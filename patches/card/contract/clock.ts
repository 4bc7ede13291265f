/** Milliseconds on a clock that nobody can set. For durations: it tells no date. */
export const now = (): number => performance.now();
