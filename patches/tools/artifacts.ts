// The generated files of patches/, computed from the card's source and the real builds.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { appendBlock } from '../../app/engine/block';
import { sha256 } from '../../app/engine/hash';
import type { Manifest } from '../../app/engine/manifest';
import { REVISION } from '../card/contract/revision';
import { buildPayload } from './build-payload';
import { pluginBuild } from './builds';

export const patchesFile = (name: string): string => fileURLToPath(new URL(`../${name}`, import.meta.url));

export const readManifest = (): Manifest =>
  JSON.parse(readFileSync(patchesFile('MANIFEST.json'), 'utf8')) as Manifest;

export const pinnedVersions = (): string[] => readManifest().builds.map((build) => build.version);

/** File name to content. */
export async function computeArtifacts(versions: string[]): Promise<Record<string, string>> {
  const source = await buildPayload();
  const payload = { revision: REVISION, bytes: Buffer.from(source) };
  const ordered = [...new Set(versions)].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const builds = await Promise.all(ordered.map(pluginBuild));
  const manifest: Manifest = {
    schema: 1,
    revision: REVISION,
    payloadSha256: sha256(source),
    builds: builds.map(({ version, bundle, bytes }) => ({
      version,
      bundle,
      pristineSha256: sha256(bytes),
      patchedSha256: sha256(appendBlock(bytes, payload)),
    })),
  };
  const files = {
    'HISTORY.json': readFileSync(patchesFile('HISTORY.json'), 'utf8'),
    'MANIFEST.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'payload.js': source,
  };
  const sums = Object.entries(files).map(([name, content]) => `${sha256(content)}  ${name}\n`);
  return { ...files, SHA256SUMS: sums.join('') };
}
