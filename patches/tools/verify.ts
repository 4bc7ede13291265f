// Fails unless the committed files equal a fresh build, and every pinned build patches, parses and reverses exactly.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { parse } from 'acorn';
import { appendBlock, readBlock } from '../../app/engine/block';
import { sha256 } from '../../app/engine/hash';
import { computeArtifacts, patchesFile, pinnedVersions, readManifest } from './artifacts';
import { pluginBuild } from './builds';

for (const [name, fresh] of Object.entries(await computeArtifacts(pinnedVersions()))) {
  const committed = readFileSync(patchesFile(name), 'utf8');
  assert.ok(committed === fresh, `patches/${name} differs from a fresh build. Run: npm run patch:regenerate`);
}

const { revision, builds } = readManifest();
const payload = { revision, bytes: readFileSync(patchesFile('payload.js')) };
for (const { version, pristineSha256, patchedSha256 } of builds) {
  const { bytes } = await pluginBuild(version);
  const patched = appendBlock(bytes, payload);
  assert.equal(sha256(bytes), pristineSha256, `${version}: the published bundle has another hash`);
  assert.equal(sha256(patched), patchedSha256, `${version}: patching gives another hash`);
  assert.ok(readBlock(patched)?.pristine.equals(bytes), `${version}: reversing does not give the original`);
  parse(patched.toString(), { ecmaVersion: 'latest', sourceType: 'module' });
  console.log(`${version}: patches, parses and reverses exactly`);
}
