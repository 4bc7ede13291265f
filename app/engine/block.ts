// The form of our patch: pristine bundle + one marker line + payload.
import { sha256 } from './hash';

const PREFIX = '\n// feishu-patch ';
// Later formats may add fields at the end of the line; these must keep their place.
const MARKER = /^format=\d+ revision=(\d{1,9}) pristine=([0-9a-f]{64}) payload=([0-9a-f]{64})(?: |$)/;

export interface Payload {
  revision: number;
  bytes: Buffer;
}

export interface Block {
  revision: number;
  pristine: Buffer;
  pristineSha256: string;
  payload: Buffer;
  payloadSha256: string;
}

export function appendBlock(pristine: Buffer, payload: Payload): Buffer {
  const marker = `format=1 revision=${payload.revision} pristine=${sha256(pristine)} payload=${sha256(payload.bytes)}`;
  return Buffer.concat([pristine, Buffer.from(`${PREFIX}${marker}\n`), payload.bytes]);
}

/** Cuts a bundle at its marker. The hashes are those that the marker names, and may no longer be true. */
export function splitAtMarker(bundle: Buffer): Block | null {
  const start = bundle.lastIndexOf(PREFIX);
  const end = start < 0 ? -1 : bundle.indexOf('\n', start + 1);
  const fields = end < 0 ? null : MARKER.exec(bundle.toString('latin1', start + PREFIX.length, end));
  if (!fields) return null;
  return {
    revision: Number(fields[1]),
    pristine: bundle.subarray(0, start),
    pristineSha256: fields[2]!,
    payload: bundle.subarray(end + 1),
    payloadSha256: fields[3]!,
  };
}

/** Takes a patched bundle apart. Null unless both halves still have the hashes that the marker names. */
export function readBlock(bundle: Buffer): Block | null {
  const block = splitAtMarker(bundle);
  if (!block || sha256(block.pristine) !== block.pristineSha256) return null;
  return sha256(block.payload) === block.payloadSha256 ? block : null;
}

/** True also for a patched bundle that someone has edited since. */
export const hasMarker = (bundle: Buffer): boolean => bundle.includes(`${PREFIX}format=`);
