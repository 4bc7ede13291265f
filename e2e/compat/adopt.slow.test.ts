// The compatibility check, on each real build as if the app had not been told of it.
import { expect, it } from 'vitest';
import { pinnedVersions, readManifest } from '../../patches/tools/artifacts';
import { json } from '../cli/helpers';
import { stranger } from './stranger';

it.for(pinnedVersions())('checks %s as it installs, if the manifest lacks it', async (version, test) => {
  const { plugin, cli } = await stranger({ version }, test);
  const pinned = readManifest().builds.find((build) => build.version === version);
  expect(await json({ cli }, 'install')).toMatchObject({
    before: pinned.pristineSha256,
    install: { status: 'patched', support: 'checked-here' },
    exitCode: 0,
  });
  expect(plugin.hash()).toBe(pinned.patchedSha256);
  await cli('rollback');
  expect(plugin.hash()).toBe(pinned.pristineSha256);
});
