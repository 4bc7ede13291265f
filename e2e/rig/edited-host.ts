// A whole copy of a real OpenClaw with some of its source changed, as a later release will have it.
import { cp, mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { sha256 } from '../../app/engine/hash';
import { cached } from './cache';
import type { Host } from './host';

export interface HostEdit {
  /** Relative to the package's `dist`. */
  file: string;
  /** Must be in that file exactly once. */
  find: string;
  replace: string;
}

async function applyEdit(core: string, { file, find, replace }: HostEdit): Promise<void> {
  const path = join(core, 'dist', file);
  const parts = (await readFile(path, 'utf8')).split(find);
  if (parts.length !== 2) throw new Error(`Expected once in ${file}, but found ${parts.length - 1}: ${find}`);
  await writeFile(path, parts.join(replace));
}

/** Cached for each set of edits. It keeps the version of `host`, and shares its dependencies. */
export async function editedHost(host: Host, name: string, edits: HostEdit[]): Promise<Host> {
  const coreIn = (folder: string) => join(folder, 'node_modules', basename(host.core));
  const key = `${host.version}-${name}-${sha256(JSON.stringify(edits)).slice(0, 8)}`;
  const project = await cached(join('hosts', key), async (folder) => {
    const [from, to] = [dirname(host.core), dirname(coreIn(folder))];
    await mkdir(to, { recursive: true });
    for (const entry of await readdir(from)) {
      if (entry === basename(host.core) || entry.startsWith('.')) continue;
      await symlink(join(from, entry), join(to, entry), 'junction');
    }
    await cp(host.core, coreIn(folder), { recursive: true, verbatimSymlinks: true });
    for (const edit of edits) await applyEdit(coreIn(folder), edit);
  });
  return { ...host, core: coreIn(project) };
}
