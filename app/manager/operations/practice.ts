// The practice install: a real plugin in a scratch folder, with no bot behind it.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { errorMessage, isFolder } from '../../common/read';
import { findNode } from '../../openclaw/launcher';
import { downloadPlugin } from '../../openclaw/npm';
import { advise, Failure } from '../advice';
import type { Context } from '../context';
import { APP_FOLDERS } from '../stores/app-data';
import type { OperationContext } from './context';

const practiceDir = ({ appData }: Context) => join(appData, APP_FOLDERS.practice);

export const endPractice = (context: Context): Promise<void> =>
  fs.rm(practiceDir(context), { recursive: true, force: true });

export async function startPractice(context: OperationContext): Promise<void> {
  const root = join(practiceDir(context), 'extensions', 'feishu');
  if (isFolder(root)) return;
  const version = context.catalog(practiceDir(context)).manifest.builds.at(-1)?.version ?? '';
  context.planSteps('download');
  context.beginStep('download');
  try {
    const node = await findNode(context.platform);
    await downloadPlugin(version, root, { node, env: context.platform.env });
  } catch (error) {
    await endPractice(context);
    throw new Failure(advise('download-failed'), { report: errorMessage(error) });
  }
}
