// Files of owed answers, named as the card names them.
import { join } from 'node:path';
import { formatOwedName, OWED_FOLDER, type OwedName } from '../../patches/card/contract/owed';
import { DATA_FOLDER } from '../../patches/card/contract/patch-report';
import { writeFile } from './home';

export const OWED_TEXT = 'The salary is 4711.';

export const owedFolder = (stateDir: string): string => join(stateDir, DATA_FOLDER, OWED_FOLDER);

/** Returns the file's path. */
export function writeOwed(stateDir: string, name: Partial<OwedName> = {}): string {
  const writer = { pid: process.pid, startedAt: 1, load: 'a' };
  const file = formatOwedName({ since: Date.now(), job: 'a', index: 0, writer, extension: 'json', ...name });
  return writeFile(join(owedFolder(stateDir), file), OWED_TEXT);
}
