import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { Arch, build, Platform } from 'electron-builder';
import { findOnPath } from '../../scripts/programs';

/** Stands for the repository that makes a release. Nothing listens there. */
const REPOSITORY = { GITHUB_SERVER_URL: 'http://127.0.0.1:1', GITHUB_REPOSITORY: 'owner/name' };

/** Builds a release's Linux `dir` and `tar.gz` around the given Electron, and returns the archive. */
export async function buildLinuxApp(electron: string, output: string): Promise<string> {
  // With a 7-Zip of the machine's own, nothing is downloaded.
  const sevenZip = findOnPath('7zz', '7za');
  if (sevenZip) process.env.ELECTRON_BUILDER_7ZIP_PATH ??= sevenZip;
  const hasFileFuse = FuseV1Options.GrantFileProtocolExtraPrivileges in (await getCurrentFuseWire(electron));
  Object.assign(process.env, REPOSITORY);

  const [archive] = await build({
    targets: Platform.LINUX.createTarget(['dir', 'tar.gz'], process.arch === 'arm64' ? Arch.arm64 : Arch.x64),
    publish: 'never',
    config: {
      extends: 'scripts/release-config.mjs',
      directories: { output },
      electronDist: dirname(electron),
      electronVersion: readFileSync(join(dirname(electron), 'version'), 'utf8').trim(),
      compression: 'store',
      // Setting a fuse that an older Electron lacks is an error.
      afterPack: ({ packager }) => {
        if (!hasFileFuse) delete packager.config.electronFuses?.grantFileProtocolExtraPrivileges;
      },
    },
  });
  if (!archive) throw new Error('electron-builder made no archive');
  return archive;
}
