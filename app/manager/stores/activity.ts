// The activity log: one JSON object a line, only ever appended to.
import { constants } from 'node:fs';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { isFile, MIB, parseJson, statOf } from '../../common/read';
import { ignore, inheritOwner, makeFolder } from '../../engine/durable';
import { advise, Failure } from '../advice';
import { Actor, Intent, type Activity, type ActivityAction } from '../api/operations';

const FILE = 'activity.jsonl';
const READ_LIMIT = 4 * MIB;
/** Under sudo, a link in the log's place could lead to any file. */
const APPEND = constants.O_RDWR | constants.O_APPEND | constants.O_CREAT | constants.O_NOFOLLOW;
const LATEST_DATE = 8.64e15;

const optionalText = v.fallback(v.nullable(v.string()), null);
const Line = v.object({
  at: v.pipe(v.number(), v.minValue(0), v.maxValue(LATEST_DATE)),
  action: v.pipe(v.string(), v.nonEmpty()),
  intent: v.fallback(v.optional(Intent), undefined),
  bundle: optionalText,
  before: optionalText,
  after: optionalText,
  fix: v.fallback(v.optional(v.string()), undefined),
  discarded: v.fallback(v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0))), undefined),
  outcome: v.fallback(v.string(), ''),
  by: v.fallback(v.optional(Actor), undefined),
});

/** Opening a pipe would wait for ever. */
function logIn(dataDir: string): string {
  const path = join(dataDir, FILE);
  if (statOf(path) && !isFile(path)) throw new Failure(advise('not-a-file', { path }));
  return path;
}

async function readTail(file: fs.FileHandle, maxBytes: number): Promise<string> {
  const { size } = await file.stat();
  const length = Math.min(size, maxBytes);
  const { buffer } = await file.read(Buffer.alloc(length), 0, length, size - length);
  return buffer.toString();
}

/** Never throws: a log that cannot be written is no reason to fail the write that it records. */
export async function logActivity(
  dataDir: string,
  by: Actor,
  entry: Partial<Activity> & { action: ActivityAction; outcome: string },
): Promise<void> {
  const line = JSON.stringify({
    version: 1,
    at: Date.now(),
    ...entry,
    bundle: entry.bundle ?? null,
    before: entry.before ?? null,
    after: entry.after ?? null,
    by,
  });
  const append = async () => {
    const path = logIn(dataDir);
    await makeFolder(dataDir);
    const file = await fs.open(path, APPEND);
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
  const path = logIn(dataDir);
  if (!isFile(path)) return [];
  const file = await fs.open(path, 'r');
  const text = await readTail(file, READ_LIMIT).finally(() => file.close());
  return text
    .split('\n')
    .map((line) => v.safeParse(Line, parseJson(line.trim())))
    .flatMap((line) => (line.success ? line.output : []))
    .reverse();
}
