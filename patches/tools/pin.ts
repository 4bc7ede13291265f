// `npm run patch:pin <version>`: adds a published build to the manifest, if the card works on its own gateway.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { checkSeam } from '../../app/compat/seam';
import { computeArtifacts, patchesFile, pinnedVersions } from './artifacts';
import { pluginBuild } from './builds';

function refuse(...lines: string[]): never {
  console.error([...lines, 'Nothing was pinned.'].join('\n'));
  process.exit(1);
}

const [version, ...extra] = process.argv.slice(2);
const npm = process.env.npm_execpath;
// A tag such as `latest` would be pinned under that name.
if (!version || !/^\d+\.\d+\.\d+(-[\w.]+)?$/.test(version) || extra.length > 0 || !npm) {
  console.error('Name one exact version of @openclaw/feishu, such as: npm run patch:pin 2026.9.5');
  process.exit(2);
}

const { bytes } = await pluginBuild(version).catch((error: Error) =>
  refuse(`Could not fetch ${version}: ${error.message}`),
);
const problems = checkSeam(bytes.toString());
if (problems.length > 0) refuse(`The payload does not fit ${version}:`, ...problems);

const pinned = await computeArtifacts([...pinnedVersions(), version]);
// The tests install the payload that is on disk, and the pin must be for the same one.
if (pinned['payload.js'] !== readFileSync(patchesFile('payload.js'), 'utf8')) {
  refuse('patches/payload.js is not what its source builds. Run: npm run patch:regenerate');
}

const { status } = spawnSync(process.execPath, [npm, 'run', 'test:builds'], {
  stdio: 'inherit',
  env: { ...process.env, FPM_VERSIONS: version },
});
if (status !== 0) refuse(`${version} did not pass the gateway tests.`);
for (const [name, content] of Object.entries(pinned)) writeFileSync(patchesFile(name), content);
console.log(`${version} is pinned in patches/MANIFEST.json. Add it to the table in docs/builds.md.`);
