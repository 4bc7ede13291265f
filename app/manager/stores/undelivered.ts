// The answers that the card has on disk because Feishu has not taken them yet. Only the files' names are ever read.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import {
  OWED_FOLDER,
  parseOwedName,
  summarizeOwed,
  type OwedSummary,
} from '../../../patches/card/contract/owed';
import { isLink, listFolder } from '../../common/read';

function listUndelivered(dataDir: string): string[] {
  const folder = join(dataDir, OWED_FOLDER);
  // Under sudo, a link in the folder's place could lead to another bot's answers.
  return isLink(folder) ? [] : listFolder(folder).filter(parseOwedName);
}

export const countUndelivered = (dataDir: string): OwedSummary => summarizeOwed(listUndelivered(dataDir));

/** Returns the names of the files that it has deleted. */
async function deleteListed(dataDir: string): Promise<string[]> {
  const names = listUndelivered(dataDir);
  const results = await Promise.allSettled(names.map((name) => fs.unlink(join(dataDir, OWED_FOLDER, name))));
  return names.filter((_, index) => results[index]?.status === 'fulfilled');
}

/** Returns the number of answers deleted. One that the card delivers meanwhile is not among them. */
export async function deleteUndelivered(dataDir: string): Promise<number> {
  const deleted = await deleteListed(dataDir);
  // A card that has just loaded renames the files as it takes them over.
  const renamed = await deleteListed(dataDir);
  return summarizeOwed([...deleted, ...renamed]).replies;
}
