// The practice install: a real plugin in a scratch folder, with no bot behind it.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { errorMessage, isFolder } from '../../common/read';
import { findNode } from '../../openclaw/launcher';
import { downloadPlugin } from '../../openclaw/npm';
import { advise, Failure } from '../advice';
import type { Context } from '../context';
import { APP_FOLDERS } from '../stores/app-data';
import type { Job } from './runner';

const practiceDir = ({ appData }: Context) => join(appData, APP_FOLDERS.practice);

export const endPractice = (context: Context): Promise<void> =>
  fs.rm(practiceDir(context), { recursive: true, force: true });

export async function startPractice(job: Job): Promise<void> {
  const root = join(practiceDir(job), 'extensions', 'feishu');
  if (isFolder(root)) return;
  const version = job.catalog(practiceDir(job)).manifest.builds.at(-1)?.version ?? '';
  job.expect('download');
  job.begin('download');
  try {
    const node = await findNode(job.platform);
    await downloadPlugin(version, root, { node, env: job.platform.env });
  } catch (error) {
    await endPractice(job);
    throw new Failure(advise('download-failed'), { report: errorMessage(error) });
  }
}
