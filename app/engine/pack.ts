// A patch pack in the shell installer's layout: patches/MANIFEST.json and the unified diffs that it names.
import { posix } from 'node:path';
import * as v from 'valibot';
import { decodeText, errorMessage } from '../common/read';
import { sha256 } from './hash';
import type { PackFiles } from './pack-files';
import { badPack, MANIFEST_RULES } from './refusal';
import { parseDiff } from './unified-diff';

const MAX_VERSIONS = 100;

// Each check's message is a `ManifestRule`.
const Hash = v.pipe(v.string(), v.trim(), v.toLowerCase(), v.regex(/^[0-9a-f]{64}$/, 'hash'));
const PackManifest = v.object({
  schema: v.literal(1, 'schema'),
  versions: v.pipe(
    v.array(
      v.object({
        version: v.pipe(v.string(), v.trim(), v.regex(/^\d[\w.+-]{0,63}$/, 'version')),
        original_sha256: Hash,
        patched_sha256: Hash,
        patch_sha256: Hash,
        patch: v.pipe(v.string(), v.maxLength(400, 'length')),
        status: v.optional(v.string(), 'supported'),
      }),
    ),
    v.maxLength(MAX_VERSIONS, 'length'),
  ),
});

export interface PackEntry {
  version: string;
  pristineSha256: string;
  patchedSha256: string;
  patchSha256: string;
}

export interface VerifiedPack {
  /** A hash of the patches alone, so the same pack has one id as a folder and as a zip. */
  id: string;
  entries: PackEntry[];
  /** The diffs by their hash. */
  diffs: Map<string, Buffer>;
}

function parseManifest(bytes: Buffer) {
  let json: unknown;
  try {
    json = JSON.parse(decodeText(bytes));
  } catch (error) {
    throw badPack({ kind: 'manifest-not-json' }, errorMessage(error));
  }
  const parsed = v.safeParse(PackManifest, json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const rule =
    issue.input === undefined
      ? 'missing'
      : (MANIFEST_RULES.find((known) => known === issue.message) ?? 'type');
  throw badPack({ kind: 'manifest-invalid', key: v.getDotPath(issue), rule });
}

function pathInside(folder: string, written: string): string {
  const path = posix.normalize(written.replaceAll('\\', '/'));
  if (/^(\/|[A-Za-z]:|\.\.(\/|$))/.test(path) || path.includes('\0'))
    throw badPack({ kind: 'outside', file: written });
  return posix.join(folder, path);
}

export async function verifyPack(files: PackFiles): Promise<VerifiedPack> {
  const [manifestPath] = files.candidates.sort((a, b) => a.length - b.length);
  const manifest = manifestPath && (await files.read(manifestPath));
  if (!manifest) throw badPack({ kind: 'no-manifest' });

  const entries: PackEntry[] = [];
  const diffs = new Map<string, Buffer>();
  for (const entry of parseManifest(manifest).versions.filter(({ status }) => status === 'supported')) {
    const path = pathInside(posix.dirname(manifestPath), entry.patch);
    const diff = await files.read(path);
    if (!diff) throw badPack({ kind: 'missing', file: path });
    if (sha256(diff) !== entry.patch_sha256)
      throw badPack({ kind: 'wrong-hash', file: path, hasCrlf: diff.includes('\r\n') });
    if (!parseDiff(diff)) throw badPack({ kind: 'not-a-diff', file: path });
    if (entry.original_sha256 === entry.patched_sha256)
      throw badPack({ kind: 'changes-nothing', version: entry.version });
    diffs.set(entry.patch_sha256, diff);
    entries.push({
      version: entry.version,
      pristineSha256: entry.original_sha256,
      patchedSha256: entry.patched_sha256,
      patchSha256: entry.patch_sha256,
    });
  }
  if (entries.length === 0) throw badPack({ kind: 'no-builds' });
  return { id: sha256(JSON.stringify(entries)).slice(0, 12), entries, diffs };
}
