// What a version's command answers over one bot's life: exit codes, and the name and type of each documented field.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord } from '../../app/common/read';
import { json } from '../cli/helpers';
import { Home } from '../support/home';
import { documentedPart } from './documented';
import { commandAt, writePack } from './usage';

/** For each step, its fields as `path` and `path:type`, with spaces between. */
export type Printed = Record<string, string>;

const STEPS = [
  'status',
  'diff',
  'doctor',
  'install --dry-run',
  'install --restart',
  'install --all',
  'adopt --yes',
  'settings',
  'settings toolDetail never',
  'settings toolDetail sideways',
  'skill add',
  'skill remove',
  'backups',
  'restart',
  'rollback --backup nothing',
  'rollback --dry-run --all',
  'import pack',
  'import pack --yes',
  'activity',
  'status --state-dir .openclaw',
];
const STEPS_ONCE_LOST = ['repair', 'rollback', 'remove --restart --all', 'install nowhere'];

/** The release with revision 2 brought these. */
const LATER_STEPS = [
  'usage',
  'watch',
  'packs',
  'doctor --fix',
  'doctor --undo',
  'test-card --account nobody',
];

function fieldsOf(value: unknown, path = ''): string[] {
  if (Array.isArray(value)) return [`${path}:list`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  if (isRecord(value))
    return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${path}.${key}`));
  return value === null ? [path] : [`${path}:${typeof value}`];
}

const listed = (fields: string[]) => [...new Set(fields.filter(Boolean))].join(' ');

/** Takes the steps that the release with this revision knew. */
export async function recordPrinted(cli: string, revision: number): Promise<Printed> {
  const steps = revision < 2 ? STEPS : [...STEPS, ...LATER_STEPS];
  const home = new Home();
  const printed: Printed = {};
  async function take(commands: string[]) {
    for (const step of commands) {
      const { exitCode, ...reply } = await json(commandAt(cli, home), ...step.split(' '));
      printed[step] = listed([`exit=${String(exitCode)}`, ...fieldsOf(reply).map(documentedPart)]);
    }
  }
  try {
    const plugin = await home.addPlugin();
    writePack(join(home.path, 'pack'), plugin);
    await take(steps);
    writeFileSync(plugin.bundle, plugin.pristine);
    await take(STEPS_ONCE_LOST);
    return printed;
  } finally {
    home.remove();
  }
}

/** What was promised and is no longer there. A field that was null may have any type now. */
export function missingFrom(now: Printed, promised: Printed): string[] {
  return Object.entries(promised).flatMap(([step, fields]) => {
    const present = now[step]?.split(' ') ?? [];
    const isKept = (field: string) =>
      present.some((other) => other === field || [':', '.'].some((mark) => other.startsWith(field + mark)));
    return fields.split(' ').flatMap((field) => (isKept(field) ? [] : `${step}: ${field}`));
  });
}
