// The earlier releases, built from this repository's history.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { mkdir, rm, symlink, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { extract } from 'tar';
import { tsx } from '../../scripts/programs';
import { cached, mustRun } from '../rig/cache';
import { ROOT } from '../support/home';

export interface ReleaseId {
  commit: string;
  /** That of its payload. */
  revision: number;
}

export const LAST_RELEASE: ReleaseId = { commit: 'da5af09', revision: 2 };
export const RELEASES: ReleaseId[] = [{ commit: '47897b8', revision: 1 }, LAST_RELEASE];

/** False in a shallow clone, or in a source archive. */
export const isInHistory = ({ commit }: ReleaseId): boolean =>
  spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`], { cwd: ROOT }).status === 0;

export interface Release {
  /** Its package's folder. Shared by all tests: never write to it. */
  root: string;
  /** Its built command, to run with Node. */
  cli: string;
  /** As `appendBlock` takes it. */
  payload: { revision: number; bytes: Buffer };
}

export async function buildRelease({ commit, revision }: ReleaseId): Promise<Release> {
  const root = await cached(join('releases', commit), async (folder) => {
    const [archive, modules] = [join(folder, 'source.tar'), join(folder, 'node_modules')];
    await mkdir(folder);
    await mustRun(['git', 'archive', `--output=${archive}`, commit], { cwd: ROOT });
    await extract({ file: archive, cwd: folder });
    await rm(archive);
    await symlink(join(ROOT, 'node_modules'), modules, 'junction');
    await mustRun(tsx('scripts/build.ts'), { cwd: folder });
    await unlink(modules);
  });
  const bytes = readFileSync(join(root, 'patches', 'payload.js'));
  return { root, cli: join(root, 'dist', 'cli', 'feishu-patch.cjs'), payload: { revision, bytes } };
}
