// A standalone copy of the command, which keeps working after this package is moved, upgraded or deleted.
import fs from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { CODE_CACHE } from '../common/code-cache';
import { isFolder, isLink, listFolder } from '../common/read';
import { ignore, OWN_TEMP_PREFIX, saveFile } from './durable';
import { sha256 } from './hash';
import { Refusal } from './refusal';

/** The entry script, relative to a copy's root. */
export const COMMAND_ENTRY = 'dist/cli/feishu-patch.cjs';
/** The Node versions that it supports. */
export const COMMAND_ENGINES = manifest.engines;
export const COMMAND_VERSION = manifest.version;

/** What only the window needs, and what this computer's Node has compiled. */
const NOT_COPIED = ['dist/main', 'dist/renderer', CODE_CACHE];
const PATCH_FILES = ['patches/HISTORY.json', 'patches/MANIFEST.json', 'patches/payload.js'];

export interface CommandCopy {
  /** A hash of the names and bytes of all the files. */
  id: string;
  /** By path from the top of the copy, with forward slashes. */
  files: Map<string, Buffer>;
}

/** A file that some process is writing, or was when it was killed. Nothing ever loads it. */
const isUnfinished = (name: string) => basename(name).startsWith(OWN_TEMP_PREFIX);

function idOf(files: CommandCopy['files']): string {
  const sums = [...files].map(([name, bytes]) => `${sha256(bytes)}  ${name}\n`).join('');
  return sha256(sums).slice(0, 16);
}

function filesBelow(root: string, name: string): string[] {
  if (NOT_COPIED.includes(name) || isUnfinished(name)) return [];
  if (!isFolder(join(root, name))) return [name];
  return listFolder(join(root, name)).flatMap((entry) => filesBelow(root, `${name}/${entry}`));
}

/** `folder` is the package's folder, or a copy's. Every command but `ui` works from the result. */
export async function readCommand(folder: string): Promise<CommandCopy> {
  // The desktop app unpacks only a part. Electron reads the whole through the archive's own path.
  const root = folder.replace(/(?<=app\.asar)\.unpacked$/, '');
  const files = new Map<string, Buffer>();
  for (const name of [...filesBelow(root, 'dist'), ...PATCH_FILES])
    files.set(name, await fs.readFile(join(root, name)));
  return { id: idOf(files), files };
}

/**
 * Removes what is not part of the copy. Another process may just have put the right thing in a stray's place, so
 * nothing is removed recursively: `unlink` spares a folder, and `rmdir` a file.
 */
async function removeStrays(root: string, names: string[], unfinished: 'keep' | 'remove'): Promise<void> {
  const files = names.map((name) => join(root, name));
  async function visit(path: string): Promise<void> {
    if (unfinished === 'keep' && isUnfinished(path)) return;
    if (isFolder(path) && !isLink(path)) {
      for (const name of listFolder(path)) await visit(join(path, name));
      if (!files.some((file) => file.startsWith(path + sep))) await fs.rmdir(path).catch(ignore);
    } else if (!files.includes(path)) await fs.unlink(path).catch(ignore);
  }
  await visit(root);
}

async function writeMissing(root: string, files: CommandCopy['files']): Promise<void> {
  for (const [name, bytes] of files) {
    const present = await fs.readFile(join(root, name)).catch(() => null);
    if (!present?.equals(bytes)) await saveFile(join(root, name), bytes);
  }
}

/**
 * Makes `<folder>/<id>` hold exactly the copy, and returns that path.
 *
 * Other processes may be placing it too, or running from it. No lock is needed, since all write the same bytes, each
 * file in one step, and none removes a sound file.
 */
export async function placeCommand({ id, files }: CommandCopy, folder: string): Promise<string> {
  const root = join(folder, id);
  const names = [...files.keys()];
  const isIntact = async () => (await readCommand(root).catch(() => null))?.id === id;
  if (await isIntact()) return root;
  if (idOf(files) !== id) throw new Refusal({ code: 'copy-damaged', path: root });
  await removeStrays(root, names, 'keep');
  await writeMissing(root, files).catch(async (error: unknown) => {
    // Whoever finishes first clears away the others' unfinished files, which fails their writes.
    if (!(await isIntact())) throw error;
  });
  if (!(await isIntact())) throw new Refusal({ code: 'copy-damaged', path: root });
  await removeStrays(root, names, 'remove');
  return root;
}
