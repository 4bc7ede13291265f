// Places that the user adds to the search: their own folders, and the practice install.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { errorMessage, isFolder } from '../../common/read';
import { findNode } from '../../openclaw/launcher';
import { cleanPath, locate } from '../../openclaw/locate';
import { downloadPlugin } from '../../openclaw/npm';
import { advise, Failure } from '../advice';
import type { Context } from '../context';
import { APP_FOLDERS } from '../stores/app-data';
import { PREFERENCES } from '../stores/formats';
import { updateStore } from '../stores/store';
import { existingPath } from '../discovery/search';

export async function addFolder(context: Context, typed: string): Promise<void> {
  const path = existingPath(context, typed);
  const { stateDirs, pluginRoots } = locate(path);
  // What was found is kept, not what was given: a bundle's own path changes with each update.
  const found = [...stateDirs, ...pluginRoots];
  if (found.length === 0) throw new Failure(advise('nothing-there', { path }));
  await updateStore(context.appData, PREFERENCES, ({ folders }) => ({
    folders: [...new Set([...folders, ...found])],
  }));
}

export async function forgetFolder({ appData, platform }: Context, typed: string): Promise<void> {
  const names = [typed, cleanPath(typed, platform)];
  await updateStore(appData, PREFERENCES, ({ folders }) => ({
    folders: folders.filter((path) => !names.includes(path)),
  }));
}

const practiceDir = ({ appData }: Context) => join(appData, APP_FOLDERS.practice);

export const endPractice = (context: Context): Promise<void> =>
  fs.rm(practiceDir(context), { recursive: true, force: true });

export async function startPractice(context: Context): Promise<void> {
  const root = join(practiceDir(context), 'extensions', 'feishu');
  if (isFolder(root)) return;
  const version = context.catalog(practiceDir(context)).manifest.builds.at(-1)?.version ?? '';
  context.emit({ type: 'step', id: null, step: 'download' });
  try {
    const node = await findNode(context.platform);
    if (!node) throw new Error('Node.js was not found');
    await downloadPlugin(version, root, { node, env: context.platform.env });
  } catch (error) {
    await endPractice(context);
    throw new Failure(advise('download-failed', { detail: errorMessage(error) }));
  }
}
