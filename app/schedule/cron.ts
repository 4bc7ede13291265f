// One line in the user's crontab, known by the comment at its end.
import type { Platform } from '../openclaw/platform';
import {
  ask,
  EVERY_MINUTES,
  refusalOf,
  succeeded,
  tell,
  tellWithFile,
  type ScheduledJob,
  type Scheduler,
} from './scheduler';

const LIST = ['crontab', '-l'] as const;
/** The user's other lines may be in any encoding, and this one gives their bytes back. */
const BYTES = 'latin1';

/** Cron ends a command at a bare %, and the crons differ on a doubled backslash. These read the same in all. */
const ESCAPES: Record<string, string> = { "'": `'"'"'`, '%': "'\\%'", '\\': "\\''" };

function lineFor({ name, launcher }: ScheduledJob): string {
  if (launcher.includes('\n')) throw new Error('cron cannot run a path that holds a line break');
  const path = launcher.replace(/['%\\]/g, (character) => ESCAPES[character] ?? character);
  return Buffer.from(`*/${EVERY_MINUTES} * * * * /bin/sh '${path}' # ${name}`).toString(BYTES);
}

/** Rejects where the table is there and cannot be read, since writing would then lose it. */
async function readLines(platform: Platform): Promise<string[]> {
  const listed = await ask(platform, LIST, BYTES);
  if (succeeded(listed)) return listed.stdout ? listed.stdout.replace(/\n$/, '').split('\n') : [];
  if (/no crontab for|No such file/.test(listed.stderr)) return [];
  throw refusalOf(LIST, listed);
}

const writeLines = (platform: Platform, lines: string[]) =>
  lines.length === 0
    ? tell(platform, ['crontab', '-r'])
    : tellWithFile(platform, Buffer.from(`${lines.join('\n')}\n`, BYTES), (file) => ['crontab', file]);

const isOf = ({ name }: ScheduledJob, line: string) => line.endsWith(` # ${name}`);

export const hasCron = async (platform: Platform): Promise<boolean> =>
  (await ask(platform, LIST)).exitCode !== null;

export const cron: Scheduler = {
  async has(platform, job) {
    const lines = await readLines(platform).catch(() => []);
    return lines.some((line) => isOf(job, line) && !line.trimStart().startsWith('#'));
  },

  async add(platform, job) {
    const others = (await readLines(platform)).filter((line) => !isOf(job, line));
    await writeLines(platform, [...others, lineFor(job)]);
  },

  async remove(platform, job) {
    const lines = (await hasCron(platform)) ? await readLines(platform) : [];
    const others = lines.filter((line) => !isOf(job, line));
    if (others.length < lines.length) await writeLines(platform, others);
  },
};
