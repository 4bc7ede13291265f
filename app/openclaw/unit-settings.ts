// What a service unit runs, from its files or from `systemctl show`. Either may hold secrets.
import { envOf, parseEnvFile, posixWords, type Definition, type ServiceEnv } from './service-files';

export interface UnitSettings {
  /** Its last `ExecStart`, with its variables not yet put in. */
  argv: string[];
  env: ServiceEnv;
  envFiles: string[];
  cwd?: string;
  /** A name or a number. */
  user?: string;
  /** It is over when its command is, as a backup or a watchdog is. */
  isJob: boolean;
  /** It lasts as long as the process that its command leaves behind. */
  isForking: boolean;
}

/** Each key's values in order. */
export type Properties = Map<string, string[]>;

/** An empty value clears the earlier ones, as it does in systemd. */
export function parseProperties(text: string): Properties {
  const properties: Properties = new Map();
  for (const [, key = '', value = ''] of text.matchAll(/^[ \t]*(\w+)[ \t]*=(.*)$/gm))
    properties.set(key, value.trim() ? [...(properties.get(key) ?? []), value.trim()] : []);
  return properties;
}

export const lastValue = (properties: Properties, key: string): string | undefined =>
  properties.get(key)?.at(-1);

function lifetimeOf(properties: Properties): Pick<UnitSettings, 'isJob' | 'isForking'> {
  const type = lastValue(properties, 'Type');
  const remains = /^(yes|true|on|1)$/.test(lastValue(properties, 'RemainAfterExit') ?? '');
  return { isJob: type === 'oneshot' && !remains, isForking: type === 'forking' && !remains };
}

/** Takes a timer's files. One that fires only after boot merely delays its unit. */
export function timerRepeats(texts: string[]): boolean {
  const properties = parseProperties(texts.join('\n'));
  return ['OnCalendar', 'OnUnitActiveSec', 'OnUnitInactiveSec'].some((key) => lastValue(properties, key));
}

const serviceSection = (text: string) =>
  text
    .replace(/^[ \t]*[#;].*\n?/gm, '')
    .replace(/\\\r?\n/g, ' ')
    .split(/^[ \t]*(?=\[)/m)
    .filter((section) => section.startsWith('[Service]'))
    .join('\n');

const unescapeName = (name: string) =>
  Buffer.from(
    name
      .replaceAll('-', '/')
      .replace(/\\x(\w\w)/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
    'latin1',
  ).toString();

function specifiersOfName(name: string): Record<string, string> {
  const stem = name.replace(/\.service$/, '');
  const [prefix = '', instance = ''] = stem.split('@');
  return { n: name, N: stem, p: prefix, i: instance, I: unescapeName(instance), '%': '%' };
}

/** `ofManager` has the specifiers that do not come from the unit's name, such as `h`. */
export function settingsFromFiles(
  name: string,
  texts: string[],
  ofManager: Record<string, string>,
): UnitSettings {
  const properties = parseProperties(texts.map(serviceSection).join('\n'));
  const specifiers = { ...ofManager, ...specifiersOfName(name) };
  const expand = (value: string) => value.replace(/%(.)/g, (whole, key: string) => specifiers[key] ?? whole);
  const values = (key: string) => properties.get(key) ?? [];
  const pathIn = (value: string) => expand(value.replace(/^-?"?-?|"$/g, ''));

  const [, prefixes = '', command = ''] = /^([-@:+!]*)(.*)$/.exec(values('ExecStart').at(-1) ?? '') ?? [];
  // After `@`, the second word is only the name that the process goes by.
  const argv = posixWords(command).filter((_, index) => index !== 1 || !prefixes.includes('@'));
  return {
    argv: argv.map(expand),
    env: envOf(values('Environment').flatMap(posixWords).map(expand)),
    envFiles: values('EnvironmentFile').map(pathIn),
    cwd: values('WorkingDirectory').map(pathIn).at(-1),
    user: values('User').map(expand).at(-1),
    ...lifetimeOf(properties),
  };
}

export const SHOWN_SETTINGS = [
  'ExecStart',
  'Environment',
  'EnvironmentFiles',
  'WorkingDirectory',
  'User',
  'Type',
  'RemainAfterExit',
];

/** systemd prints a command's words joined by spaces, with no quotes. Where the files agree, they give the breaks. */
function shownCommand(shown: string, inFiles: string[]): string[] {
  const [, path = '', line = ''] = /^\{ path=(.*?) ; argv\[\]=(.*) ; ignore_errors=/.exec(shown) ?? [];
  const args = line.startsWith(`${path} `) ? line.slice(path.length + 1) : line.replace(/^\S*\s?/, '');
  if (args === inFiles.slice(1).join(' ')) return [path, ...inFiles.slice(1)];
  const [, flags, script] = /\/(\w*sh|su)$/.test(path) ? (/^(.*?-l?c) (.*)$/.exec(args) ?? []) : [];
  return flags && script ? [path, ...flags.split(' '), script] : [path, ...args.split(' ')];
}

export function settingsFromSystemd(properties: Properties, argvInFiles: string[]): UnitSettings {
  return {
    argv: shownCommand(lastValue(properties, 'ExecStart') ?? '', argvInFiles),
    env: envOf(posixWords(lastValue(properties, 'Environment') ?? '')),
    envFiles:
      properties.get('EnvironmentFiles')?.map((file) => file.replace(/ \(ignore_errors=\w+\)$/, '')) ?? [],
    cwd: lastValue(properties, 'WorkingDirectory')?.replace(/^!/, ''),
    user: lastValue(properties, 'User'),
    ...lifetimeOf(properties),
  };
}

/** The command as systemd would start it. `inherited` is what it gives every unit. */
export function definitionOf(
  settings: UnitSettings,
  inherited: ServiceEnv,
  read: (file: string) => string,
): Definition {
  const fromFiles = settings.envFiles.flatMap((file) => Object.entries(parseEnvFile(read(file))));
  const env = { ...inherited, ...settings.env, ...Object.fromEntries(fromFiles) };
  const argv = settings.argv.flatMap((word) =>
    /^\$\w+$/.test(word)
      ? posixWords(env[word.slice(1)] ?? '')
      : word.replace(/\$\$|\$\{(\w+)\}/g, (_, name?: string) => (name ? (env[name] ?? '') : '$')),
  );
  return { argv, env, cwd: settings.cwd === '~' ? inherited.HOME : settings.cwd };
}
