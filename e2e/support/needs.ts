/**
 * Whether a test that needs something of the machine must be skipped. The reason is always printed,
 * and where FPM_NO_SKIPS is set, as in CI, lacking it is a failure.
 */
export function lacks(isThere: boolean, what: string): boolean {
  if (isThere) return false;
  if (process.env.FPM_NO_SKIPS) throw new Error(`This test needs ${what}, and FPM_NO_SKIPS allows no skips.`);
  console.warn(`Skipped: needs ${what}.`);
  return true;
}
