// Rebuilds the payload, the manifest and the checksums. Versions given as arguments are pinned as well.
import { writeFileSync } from 'node:fs';
import { computeArtifacts, patchesFile, pinnedVersions } from './artifacts';

const artifacts = await computeArtifacts([...pinnedVersions(), ...process.argv.slice(2)]);
for (const [name, content] of Object.entries(artifacts)) writeFileSync(patchesFile(name), content);
process.stdout.write(artifacts.SHA256SUMS ?? '');
