// The activity log: one JSON object a line, only ever appended to.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { dig, digText, MIB, parseJson } from '../../common/read';
import { ignore, inheritOwner, makeFolder } from '../../engine/durable';
import type { Activity } from '../api';

const FILE = 'activity.jsonl';
const READ_LIMIT = 4 * MIB;

async function readTail(file: fs.FileHandle, maxBytes: number): Promise<string> {
  const { size } = await file.stat();
  const length = Math.min(size, maxBytes);
  const { buffer } = await file.read(Buffer.alloc(length), 0, length, size - length);
  return buffer.toString();
}

/** Never throws: a log that cannot be written is no reason to fail the write that it records. */
export async function logActivity(
  dataDir: string,
  entry: Pick<Activity, 'action' | 'outcome'> & Partial<Activity>,
): Promise<void> {
  const path = join(dataDir, FILE);
  const line = JSON.stringify({
    version: 1,
    at: Date.now(),
    bundle: null,
    before: null,
    after: null,
    ...entry,
  });
  const append = async () => {
    await makeFolder(dataDir);
    const file = await fs.open(path, 'a+');
    try {
      // A line that was cut short must not swallow this one.
      const isTorn = /[^\n]/.test(await readTail(file, 1));
      await file.appendFile(`${isTorn ? '\n' : ''}${line}\n`);
    } finally {
      await file.close();
    }
    await inheritOwner(path);
  };
  await append().catch(ignore);
}

/** Newest first, from the log's last few MiB. Lines that are not ours are passed over. */
export async function readActivity(dataDir: string): Promise<Activity[]> {
  const file = await fs.open(join(dataDir, FILE), 'r').catch(() => null);
  if (!file) return [];
  const text = await readTail(file, READ_LIMIT).finally(() => file.close());
  return text
    .split('\n')
    .map((line) => parseJson(line.trim()))
    .filter((entry) => typeof dig(entry, 'at') === 'number' && digText(entry, 'action'))
    .map((entry) => ({
      at: dig(entry, 'at') as number,
      action: dig(entry, 'action') as Activity['action'],
      bundle: digText(entry, 'bundle') ?? null,
      before: digText(entry, 'before') ?? null,
      after: digText(entry, 'after') ?? null,
      outcome: digText(entry, 'outcome') ?? '',
    }))
    .reverse();
}
