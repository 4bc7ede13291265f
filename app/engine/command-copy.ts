// A standalone copy of the command, which keeps working after this package is moved, upgraded or deleted.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { isFolder, listFolder } from '../common/read';
import { saveFile } from './durable';
import { sha256 } from './hash';
import { Refusal } from './refusal';

/** The entry script, relative to a copy's root. */
export const COMMAND_ENTRY = 'dist/cli/feishu-patch.cjs';
/** The Node versions that it supports. */
export const COMMAND_ENGINES = manifest.engines;
export const COMMAND_VERSION = manifest.version;

const WINDOW_ONLY = ['dist/main', 'dist/renderer'];
const PATCH_FILES = ['patches/HISTORY.json', 'patches/MANIFEST.json', 'patches/payload.js'];

export interface CommandCopy {
  /** A hash of the names and bytes of all the files. */
  id: string;
  /** By path from the top of the copy, with forward slashes. */
  files: Map<string, Buffer>;
}

function filesBelow(root: string, name: string): string[] {
  if (WINDOW_ONLY.includes(name)) return [];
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
  const sums = [...files].map(([name, bytes]) => `${sha256(bytes)}  ${name}\n`).join('');
  return { id: sha256(sums).slice(0, 16), files };
}

/** Makes `<folder>/<id>` hold exactly the copy, and returns that path. An intact copy is left as it is. */
export async function placeCommand({ id, files }: CommandCopy, folder: string): Promise<string> {
  const root = join(folder, id);
  const isIntact = async () => (await readCommand(root).catch(() => null))?.id === id;
  if (await isIntact()) return root;
  await fs.rm(root, { recursive: true, force: true });
  for (const [name, bytes] of files) await saveFile(join(root, name), bytes);
  if (!(await isIntact())) throw new Refusal({ code: 'copy-damaged', path: root });
  return root;
}
