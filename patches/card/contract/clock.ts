/** Milliseconds on a clock that nobody can set. For durations: it tells no date. */
export const now = (): number => performance.now();

const LOOK_EVERY_MS = 50;

/** Resolves to whether the condition came to hold in time. */
export async function waitUntil(condition: () => boolean, ms: number): Promise<boolean> {
  const deadline = now() + ms;
  while (!condition() && now() < deadline) await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  return condition();
}
