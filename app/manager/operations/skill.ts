// The OpenClaw skill with which the admin asks the bot about the patch. Its script can only read.
import fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isFile, isFolder, isWithin, listFolder, realPath } from '../../common/read';
import { readCommand } from '../../engine/command-copy';
import { ignore, saveFile } from '../../engine/durable';
import { advise, Failure } from '../advice';
import type { Context } from '../context';
import type { FoundBot } from '../discovery/bots';
import { logActivity } from '../stores/activity';
import { SKILL } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';

const INSTRUCTIONS = `---
name: feishu-patch
description: Tells whether the Feishu live-card patch is on, and why not. Use when asked about the Feishu patch, the live card, 飞书补丁 or 实时卡片. Read-only.
user-invocable: true
---

# Is the Feishu patch on?

Run this, with no other argument:

    node "{baseDir}/dist/skill/doctor.cjs"

Answer from its output, briefly and in the user's language: whether the patch is on, and for each finding what is wrong and
its one next step.

## Rule

You only report. Never install, update, repair or roll back the patch, never edit the plugin or OpenClaw's config, and never
restart the gateway, even if you are asked to: you run on that plugin. Commands in the output are for the admin. Tell them
to open Feishu Patch Manager, or to run \`feishu-patch\` themselves.
`;

const SCRIPT = 'dist/skill/doctor.cjs';
const HASHES = ['patches/MANIFEST.json', 'patches/HISTORY.json'];

/** The script, the libraries that it loads, and the hashes that it judges by. The patch itself is left out. */
async function skillFiles(root: string): Promise<Map<string, Buffer>> {
  const { files } = await readCommand(root);
  const libraries = String(files.get(SCRIPT)).match(/(?<=\.\.\/)libraries\/[\w-]+\.cjs/g) ?? [];
  const names = [SCRIPT, ...HASHES, ...libraries.map((name) => `dist/${name}`)];
  return new Map([...files].filter(([name]) => names.includes(name)));
}

const skillFolder = (stateDir: string): string => join(stateDir, 'skills', 'feishu-patch');
const isOurs = (folder: string) => isFile(join(folder, SKILL.file));

/** Returns whether anything changed. */
async function addSkill({ root }: Context, stateDir: string): Promise<boolean> {
  const folder = skillFolder(stateDir);
  if (listFolder(folder).length > 0 && !isOurs(folder))
    throw new Failure(advise('skill-in-the-way', { path: folder }));
  const files = await skillFiles(root);
  // Last, because it is what makes OpenClaw see the skill.
  files.set('SKILL.md', Buffer.from(INSTRUCTIONS));
  await updateStore(folder, SKILL, (added) => ({ files: [...new Set([...added.files, ...files.keys()])] }));

  let changed = false;
  for (const [name, bytes] of files) {
    const present = await fs.readFile(join(folder, name)).catch(() => null);
    if (present?.equals(bytes)) continue;
    await saveFile(join(folder, name), bytes);
    changed = true;
  }
  return changed;
}

/** Deletes the files that were added, then the folders that this leaves empty. */
export async function removeSkill(stateDir: string): Promise<boolean> {
  const folder = skillFolder(stateDir);
  if (!isOurs(folder)) return false;
  const paths = [...readStore(folder, SKILL).files, SKILL.file].map((name) => join(folder, name));
  // The bot can edit the list, and put links on the way.
  const isInside = (path: string) =>
    isWithin(folder, path) && (!isFile(path) || isWithin(realPath(folder), realPath(dirname(path))));
  for (const path of paths.filter(isInside)) {
    if (isFile(path)) await fs.unlink(path);
    for (let at = dirname(path); at !== stateDir; at = dirname(at)) await fs.rmdir(at).catch(ignore);
  }
  return true;
}

export async function setSkill(context: Context, { host, dataDir }: FoundBot, present?: boolean) {
  if (!host) throw new Failure(advise('no-state-dir'));
  const path = skillFolder(host.path);
  if (present === undefined) return { changed: false, present: isOurs(path), path };
  const changed = await (present ? addSkill(context, host.path) : removeSkill(host.path));
  // On an install that was never patched, the log would be a trace that `skill remove` leaves behind.
  if (changed && isFolder(dataDir))
    await logActivity(dataDir, context.actor, { action: 'skill', outcome: 'done' });
  return { changed, present, path };
}
