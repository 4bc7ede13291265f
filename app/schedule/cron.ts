// One line in the user's crontab, known by the comment at its end.
import type { Platform } from '../openclaw/platform';
import {
  tryCommand,
  EVERY_MINUTES,
  commandError,
  succeeded,
  runCommand,
  runCommandWithFile,
  type ScheduledJob,
  type Scheduler,
} from './scheduler';

const LIST = ['crontab', '-l'] as const;
/** The user's other lines may be in any encoding. Latin-1 reads and writes their bytes unchanged. */
const ENCODING = 'latin1';

/** Cron ends a command at a bare %, and implementations differ on a doubled backslash. These escapes work in all. */
const ESCAPES: Record<string, string> = { "'": `'"'"'`, '%': "'\\%'", '\\': "\\''" };

function lineFor({ name, launcher }: ScheduledJob): string {
  if (launcher.includes('\n')) throw new Error('cron cannot run a path that holds a line break');
  const path = launcher.replace(/['%\\]/g, (character) => ESCAPES[character] ?? character);
  return Buffer.from(`*/${EVERY_MINUTES} * * * * /bin/sh '${path}' # ${name}`).toString(ENCODING);
}

/** Rejects if the crontab exists but cannot be read, since writing would then overwrite it. */
async function readLines(platform: Platform): Promise<string[]> {
  const listed = await tryCommand(platform, LIST, ENCODING);
  if (succeeded(listed)) return listed.stdout ? listed.stdout.replace(/\n$/, '').split('\n') : [];
  if (/no crontab for|No such file/.test(listed.stderr)) return [];
  throw commandError(LIST, listed);
}

const writeLines = (platform: Platform, lines: string[]) =>
  lines.length === 0
    ? runCommand(platform, ['crontab', '-r'])
    : runCommandWithFile(platform, Buffer.from(`${lines.join('\n')}\n`, ENCODING), (file) => [
        'crontab',
        file,
      ]);

const belongsTo = ({ name }: ScheduledJob, line: string) => line.endsWith(` # ${name}`);

export const hasCron = async (platform: Platform): Promise<boolean> =>
  (await tryCommand(platform, LIST)).exitCode !== null;

export const cron: Scheduler = {
  async has(platform, job) {
    const lines = await readLines(platform).catch(() => []);
    return lines.some((line) => belongsTo(job, line) && !line.trimStart().startsWith('#'));
  },

  async add(platform, job) {
    const others = (await readLines(platform)).filter((line) => !belongsTo(job, line));
    await writeLines(platform, [...others, lineFor(job)]);
  },

  async remove(platform, job) {
    const lines = (await hasCron(platform)) ? await readLines(platform) : [];
    const others = lines.filter((line) => !belongsTo(job, line));
    if (others.length < lines.length) await writeLines(platform, others);
  },
};
