// Follows a service's command through shells, scripts and other wrappers to the gateway that it runs, if any.
import { basename, join, resolve } from 'node:path';
import { digText, isFile, parseJson } from '../common/read';
import { identifyingArguments, isOpenClaw, runsGateway } from './gateway-arguments';
import { posixWords, type ServiceEnv } from './service-files';
import {
  expandWord,
  expandWords,
  splitCommands,
  UNKNOWN,
  type ShellScope,
  type SimpleCommand,
} from './shell-words';

export interface Invocation {
  argv: string[];
  env: ServiceEnv;
  cwd: string;
  /** The account that `su` or the like has switched to. */
  user?: string;
  /** A script has started it with `&`, and does not wait for it. */
  isDetached?: boolean;
}

export interface Reader {
  /** Empty for a file that is missing, not text, or not to be read. */
  read: (path: string) => string;
  homeOf: (user: string) => string;
  /** The service says that it is a gateway, so a program that we do not know may be OpenClaw, or lead to it. */
  isDeclared: boolean;
  /** A gateway that its command leaves in the background is the service's. A watchdog's or `rc.local`'s is not. */
  mayDetach: boolean;
}

/** Scripts may call each other, or themselves, without end. */
const MAX_DEPTH = 8;
const MAX_STEPS = 5000;

interface Search extends Reader {
  /** What a program that we do not know is taken for. */
  unknownIs: 'unrelated' | 'wrapper' | 'openclaw';
  depth: number;
  budget: { steps: number };
}

type Follow = (call: Invocation, search: Search) => Invocation | null;

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const KEYWORD = /^(if|then|elif|else|while|until|do|\{|!)$/;
const SHELL = /^(ba|da|z|k|a|fi)?sh$/;
/** What follows one of these runs in a container or on another machine. */
const ELSEWHERE =
  /^(docker(-compose)?|podman(-compose)?|nerdctl|kubectl|lxc(-\w+)?|incus|machinectl|systemd-nspawn|ssh)$/;
/** These print or match their words, and run none. */
const MENTIONS = /^(echo|printf|logger|grep|pgrep|pkill|killall)$/;

const isElsewhereProgram = (word: string) => ELSEWHERE.test(basename(word));
const isWait = ({ words }: SimpleCommand) => words.find((word) => !KEYWORD.test(word)) === 'wait';
const programOf = ({ argv }: Invocation) => basename(argv[0] ?? '');

function firstOf<T>(items: Iterable<T>, find: (item: T) => Invocation | null): Invocation | null {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return null;
}

function optionValue(argv: string[], ...names: string[]): string | undefined {
  const words = argv.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? [word]);
  const at = words.findIndex((word) => names.includes(word));
  return at < 0 ? undefined : words[at + 1];
}

const movedTo = (call: Invocation, folder = ''): Invocation => ({ ...call, cwd: resolve(call.cwd, folder) });

/** A bare name stays as it is if the service's PATH does not have it. */
function locate(program: string, { cwd, env }: Invocation): string {
  if (program.includes('/')) return resolve(cwd, program);
  const folders = (env.PATH ?? '').split(':').filter((folder) => folder.startsWith('/'));
  return folders.map((folder) => join(folder, program)).find(isFile) ?? program;
}

/** Every branch is taken, in the order written. */
function followScript(script: string, call: Invocation, search: Search): Invocation | null {
  const scope: ShellScope = { variables: { ...call.env }, args: [...call.argv] };
  const exported = new Set(Object.keys(call.env));
  let { cwd } = call;
  let exportsAll = false;

  function assign(word: string, isExported: boolean): void {
    const [, name = word, value] = ASSIGNMENT.exec(expandWord(word, scope)) ?? [];
    if (value !== undefined) scope.variables[name] = value;
    if (isExported || exportsAll) exported.add(name);
  }

  function runCommand(written: string[], isDetached: boolean, depth: number): Invocation | null {
    if (search.budget.steps-- < 0) return null;
    const words = written.slice(written.findIndex((word) => !KEYWORD.test(word)));
    const start = words.findIndex((word) => !ASSIGNMENT.test(word));
    const argv = start < 0 ? [] : expandWords(words.slice(start), scope);
    const [program, first] = argv;
    if (program === undefined) for (const word of words) assign(word, false);
    else if (program === 'export') for (const word of words.slice(start + 1)) assign(word, true);
    else if (program === 'unset') for (const name of argv.slice(1)) scope.variables[name] = undefined;
    // fish exports with `set -x NAME value`.
    else if (program === 'set' && /^-[glU]*x[glU]* \w+ /.test(argv.slice(1).join(' ')))
      assign(`${argv[2]}=${words[start + 3]}`, true);
    else if (program === 'set') exportsAll ||= argv.some((word) => /^(-[a-z]*a[a-z]*|allexport)$/.test(word));
    else if (program === 'shift') scope.args.splice(1, Number(first ?? 1));
    else if (program === 'cd') cwd = resolve(cwd, first ?? scope.variables.HOME ?? '');
    else if (program === '.' || program === 'source')
      return runText(search.read(resolve(cwd, first ?? '')), depth + 1);
    else {
      const env = Object.fromEntries([...exported].map((name) => [name, scope.variables[name] ?? '']));
      const assignments = words.slice(0, start).map((word) => expandWord(word, scope));
      return follow(withAssignments({ ...call, argv, env, cwd, isDetached }, assignments), search);
    }
    return null;
  }

  function runText(text: string, depth: number): Invocation | null {
    const commands = depth > MAX_DEPTH ? [] : splitCommands(text);
    const lastWait = commands.findLastIndex(isWait);
    return firstOf(commands.entries(), ([at, { words, isInBackground }]) =>
      runCommand(words, call.isDetached || (isInBackground && at > lastWait), depth),
    );
  }

  return runText(script, search.depth);
}

function withAssignments(call: Invocation, words: string[]): Invocation {
  const env = { ...call.env };
  for (const [, name, value = ''] of words.map((word) => ASSIGNMENT.exec(word) ?? []))
    if (name) env[name] = value;
  return { ...call, env };
}

const followShell: Follow = (call, search) => {
  const [, ...args] = call.argv;
  const at = args.findIndex((word, index) => !/^[-+]/.test(word) && !/^-\w*o$/.test(args[index - 1] ?? ''));
  const [script, ...rest] = at < 0 ? [] : args.slice(at);
  if (script === undefined) return null;
  if (args.slice(0, at).some((flag) => /^-\w*c/.test(flag)))
    return followScript(script, { ...call, argv: rest.length > 0 ? rest : ['sh'] }, search);
  const path = resolve(call.cwd, script);
  return followScript(search.read(path), { ...call, argv: [path, ...rest] }, search);
};

/** Each runner has options of its own, so the command is taken to begin at the first word that leads to a gateway. */
const followRunner: Follow = (call, search) => {
  const { argv } = call;
  const elsewhere = argv.findIndex(isElsewhereProgram);
  const starts = [...argv.keys()].slice(1, elsewhere < 0 ? undefined : elsewhere);
  return firstOf(
    starts.filter((at) => !argv[at]?.startsWith('-') && !ASSIGNMENT.test(argv[at] ?? '')),
    (at) => follow(withAssignments({ ...call, argv: argv.slice(at) }, argv.slice(1, at)), search),
  );
};

const followEnv: Follow = (call, search) => {
  const joined = optionValue(call.argv, '-S', '--split-string');
  const argv = call.argv.flatMap((word) => (word === joined ? posixWords(word) : [word]));
  return followRunner(movedTo({ ...call, argv }, optionValue(argv, '-C', '--chdir')), search);
};

const followSwitchOfUser: Follow = (call, search) => {
  const { argv } = call;
  const isSudo = programOf(call) === 'sudo';
  const script = isSudo ? undefined : optionValue(argv, '-c', '-lc', '--command');
  const operand = argv.slice(1).find((word) => !/^[-/]/.test(word) && word !== script);
  const user = optionValue(argv, '-u', '-iu', '-Hu', '--user') ?? (isSudo ? undefined : operand) ?? 'root';
  const switched = { ...call, user, env: { ...call.env, HOME: search.homeOf(user) } };
  return script === undefined
    ? followRunner(switched, search)
    : followScript(script, { ...switched, argv: ['sh'] }, search);
};

/** `pnpm start` runs a script of the folder's package, and `pnpm openclaw` that or a program. */
const followPackageManager: Follow = (outer, search) => {
  const call = movedTo(outer, optionValue(outer.argv, '-C', '--dir', '--prefix', '--cwd'));
  const manifest = parseJson(search.read(join(call.cwd, 'package.json')));
  const followPackageScript = ([at, name]: [number, string]) => {
    const script = at > 0 && digText(manifest, 'scripts', name);
    const argv = ['sh', ...call.argv.slice(at + 1).filter((word) => word !== '--')];
    return script ? followScript(`${script} "$@"`, { ...call, argv }, search) : null;
  };
  return firstOf(call.argv.entries(), followPackageScript) ?? followRunner(call, search);
};

function asGateway(call: Invocation, programs: string[], args: string[], search: Search): Invocation | null {
  if (call.isDetached && !search.mayDetach) return null;
  const isGateway =
    runsGateway(args) && (search.unknownIs === 'openclaw' || isOpenClaw(programs.at(-1) ?? ''));
  return isGateway ? { ...call, argv: [...programs, ...identifyingArguments(args)] } : null;
}

/** Node's own options may take a value, so any word may be the script. */
const followNode: Follow = (call, search) => {
  const [node = '', ...args] = call.argv;
  return firstOf(args.entries(), ([at, word]) => {
    if (word.startsWith('-') || /^(-r|--require|--import)$/.test(args[at - 1] ?? '')) return null;
    const script = resolve(call.cwd, word);
    const inner = { ...call, argv: args.slice(at) };
    if (/^(npx|p?npm|yarn)(-cli)?(\.c?js)?$/.test(basename(word))) return followPackageManager(inner, search);
    return asGateway(call, [locate(node, call), script], args.slice(at + 1), search);
  });
};

/** Its command follows as words, as for `screen`, or in one word, as for `tmux`. */
const followUnknownWrapper: Follow = (call, outer) => {
  if (call.argv.some(isElsewhereProgram)) return null;
  const search: Search = { ...outer, unknownIs: 'unrelated' };
  const scripts = call.argv.slice(1).filter((word) => word.includes(' '));
  return (
    followRunner(call, search) ??
    firstOf(scripts, (script) => followScript(script, { ...call, argv: ['sh'] }, search))
  );
};

/** A script is read first, even one named `openclaw`, since it may choose the state dir. */
const followProgram: Follow = (call, search) => {
  const [program = '', ...args] = call.argv;
  const path = locate(program, call);
  const text = path.startsWith('/') ? search.read(path) : '';
  const isShellScript = /^#!.*\b(ba|da|z|k|a|fi)?sh\b/.test(text);
  if (!isShellScript) {
    const isWrapper = search.unknownIs === 'wrapper' && !isOpenClaw(path);
    return isWrapper ? followUnknownWrapper(call, search) : asGateway(call, [path], args, search);
  }
  const isElsewhere = () => splitCommands(text).some(({ words }) => words.some(isElsewhereProgram));
  return (
    followScript(text, { ...call, argv: [path, ...args] }, search) ??
    (runsGateway(args) && !isElsewhere() ? asGateway(call, [path], args, search) : null)
  );
};

const FOLLOWERS: [RegExp, Follow][] = [
  [ELSEWHERE, () => null],
  [MENTIONS, () => null],
  [SHELL, followShell],
  [/^env$/, followEnv],
  [/^(su|sudo|runuser)$/, followSwitchOfUser],
  [/^(node|nodejs|tsx)$/, followNode],
  [/^bun$/, (call, search) => followNode(call, search) ?? followPackageManager(call, search)],
  [/^(npm|pnpm|yarn)$/, followPackageManager],
  [/^(npx|pnpx|bunx|corepack|nvm|nvm-exec|fnm|volta|mise|asdf|direnv|dotenvx?|doppler|op)$/, followRunner],
  [/^(exec|nohup|setsid|nice|ionice|taskset|stdbuf|flock|timeout|time|caffeinate|tini)$/, followRunner],
  [/^(proxychains4?|xvfb-run|dbus-run-session|systemd-cat|systemd-inhibit)$/, followRunner],
];

function follow(call: Invocation, search: Search): Invocation | null {
  if (search.depth > MAX_DEPTH || search.budget.steps-- < 0) return null;
  const [, next = followProgram] = FOLLOWERS.find(([name]) => name.test(programOf(call))) ?? [];
  return next(call, { ...search, depth: search.depth + 1 });
}

/** The gateway's own invocation, with only those arguments that say which gateway it is. */
export function findGatewayCommand(call: Invocation, reader: Reader): Invocation | null {
  const guesses: Search['unknownIs'][] = ['unrelated'];
  if (reader.isDeclared) guesses.push('wrapper');
  if (reader.isDeclared && call.argv.includes('gateway')) guesses.push('openclaw');
  const found = firstOf(guesses, (unknownIs) =>
    follow(call, { ...reader, unknownIs, depth: 0, budget: { steps: MAX_STEPS } }),
  );
  if (!found) return null;
  // A guess at the state dir would have us restart another bot.
  const { env, argv } = found;
  const locations = [env.HOME, env.OPENCLAW_HOME, env.OPENCLAW_STATE_DIR, env.OPENCLAW_PROFILE];
  if ([...locations, optionValue(argv, '--profile')].some((value) => value?.includes(UNKNOWN))) return null;
  const known = Object.entries(env).filter(([, value]) => value !== '' && !value.includes(UNKNOWN));
  return { ...found, env: Object.fromEntries(known) };
}
