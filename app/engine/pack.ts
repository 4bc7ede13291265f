// A patch pack in the shell installer's layout: patches/MANIFEST.json and the unified diffs that it names.
import { posix } from 'node:path';
import * as v from 'valibot';
import { decodeText, errorMessage } from '../common/read';
import { sha256 } from './hash';
import type { PackFiles } from './pack-files';
import { badPack } from './refusal';
import { parseDiff } from './unified-diff';

const MAX_VERSIONS = 100;

const Hash = v.pipe(
  v.string(),
  v.trim(),
  v.toLowerCase(),
  v.regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 in hex'),
);
const PackManifest = v.object({
  schema: v.literal(1, 'must be 1'),
  versions: v.pipe(
    v.array(
      v.object({
        version: v.pipe(v.string(), v.trim(), v.regex(/^\d[\w.+-]{0,63}$/, 'must be a version number')),
        original_sha256: Hash,
        patched_sha256: Hash,
        patch_sha256: Hash,
        patch: v.pipe(v.string(), v.maxLength(400, 'is too long')),
        status: v.optional(v.string(), 'supported'),
      }),
    ),
    v.maxLength(MAX_VERSIONS, `must list at most ${MAX_VERSIONS} builds`),
  ),
});

export interface PackEntry {
  version: string;
  pristineSha256: string;
  patchedSha256: string;
  patchSha256: string;
}

export interface VerifiedPack {
  /** Follows from the patches alone, so the same pack has one id as a folder and as a zip. */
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
    const detail = errorMessage(error);
    throw badPack(`MANIFEST.json is not JSON: ${detail}`, 'MANIFEST.json 不是有效的 JSON', detail);
  }
  const parsed = v.safeParse(PackManifest, json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const key = v.getDotPath(issue);
  const [fault, zh] =
    issue.input === undefined ? ['is missing', '缺失'] : [issue.message.slice(0, 120), '不符合要求'];
  const said = `in MANIFEST.json, ${key ?? 'the top level'}: ${fault}`;
  throw badPack(said, `MANIFEST.json 的${key ? ` ${key} ` : '内容'}${zh}`, said);
}

function pathInside(folder: string, written: string): string {
  const path = posix.normalize(written.replaceAll('\\', '/'));
  if (/^(\/|[A-Za-z]:|\.\.(\/|$))/.test(path) || path.includes('\0')) {
    const shown = JSON.stringify(written);
    throw badPack(`the path ${shown} leads outside the pack`, `路径 ${shown} 指向补丁包之外`);
  }
  return posix.join(folder, path);
}

export async function verifyPack(files: PackFiles): Promise<VerifiedPack> {
  const [manifestPath] = files.candidates.sort((a, b) => a.length - b.length);
  const manifest = manifestPath && (await files.read(manifestPath));
  if (!manifest) throw badPack('it has no patches/MANIFEST.json', '其中没有 patches/MANIFEST.json');

  const entries: PackEntry[] = [];
  const diffs = new Map<string, Buffer>();
  for (const entry of parseManifest(manifest).versions.filter(({ status }) => status === 'supported')) {
    const path = pathInside(posix.dirname(manifestPath), entry.patch);
    const diff = await files.read(path);
    if (!diff) throw badPack(`${path} is missing`, `缺少 ${path}`);
    if (sha256(diff) !== entry.patch_sha256) {
      const [en, zh] = diff.includes('\r\n')
        ? ['; its line endings look converted to CRLF', '，它的换行符似乎被转换过']
        : ['', ''];
      throw badPack(
        `${path} does not have the hash that MANIFEST.json gives${en}`,
        `${path} 的指纹与 MANIFEST.json 中的不一致${zh}`,
      );
    }
    if (!parseDiff(diff))
      throw badPack(`${path} is not a unified diff of one file`, `${path} 不是针对单个文件的补丁`);
    if (entry.original_sha256 === entry.patched_sha256)
      throw badPack(
        `the patch for ${entry.version} changes nothing`,
        `${entry.version} 版的补丁没有任何改动`,
      );
    diffs.set(entry.patch_sha256, diff);
    entries.push({
      version: entry.version,
      pristineSha256: entry.original_sha256,
      patchedSha256: entry.patched_sha256,
      patchSha256: entry.patch_sha256,
    });
  }
  if (entries.length === 0)
    throw badPack('MANIFEST.json lists no supported build', 'MANIFEST.json 没有列出任何受支持的版本');
  return { id: sha256(JSON.stringify(entries)).slice(0, 12), entries, diffs };
}
