// Recognises a pack's code in a bundle that was edited afterwards, and so has none of the pack's hashes.
import { orElse } from '../common/read';
import { readPatch, type DeletedPackPatch, type PackPatch } from './catalog';
import { sha256 } from './hash';

const SAMPLE_SIZE = 20;

/** The hashes of the longest lines that the patch adds. Empty if its diff cannot be read. */
export async function fingerprintOf(patch: PackPatch | DeletedPackPatch): Promise<string[]> {
  if ('fingerprint' in patch) return patch.fingerprint;
  const { parseDiff } = await import('./unified-diff');
  const diff = orElse(() => parseDiff(readPatch(patch.file, patch.patchSha256)), null);
  const lines = diff?.hunks.flatMap((hunk) => hunk.lines) ?? [];
  const markedWith = (...marks: string[]) =>
    new Set(lines.filter((line) => marks.includes(line.charAt(0))).map((line) => line.slice(1).trim()));
  const inOriginal = markedWith('-', ' ');
  return [...markedWith('+')]
    .filter((line) => line !== '' && !inOriginal.has(line))
    .sort((a, b) => b.length - a.length)
    .slice(0, SAMPLE_SIZE)
    .map((line) => sha256(line));
}

/** Whether at least half of the patch's sampled lines are in the bundle. */
export async function containsPackCode(bytes: Buffer, patch: PackPatch | DeletedPackPatch): Promise<boolean> {
  const fingerprint = await fingerprintOf(patch);
  const lines = bytes.toString('latin1').split('\n');
  const hashes = new Set(lines.map((line) => sha256(line.trim())));
  const found = fingerprint.filter((hash) => hashes.has(hash)).length;
  return found > 0 && found >= fingerprint.length / 2;
}
