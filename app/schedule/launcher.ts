// A job's folder. Its launcher finds a Node, run.cjs sets the arguments, and command.cjs leads to a copy of the command.
import fs from 'node:fs/promises';
import { basename, join } from 'node:path';
import { dig, listFolder, tryReadJson, tryReadText, realPath } from '../common/read';
import { COMMAND_ENTRY, COMMAND_VERSION, placeCommand, readCommand } from '../engine/command-copy';
import { saveFile } from '../engine/durable';
import type { Platform } from '../openclaw/platform';
import { isAtLeast } from '../openclaw/restart';
import { quoteForSh } from './scheduler';

export interface LaunchCommand {
  /** The Node to try first. */
  node: string;
  args: string[];
}

const RUN = 'run.cjs';
const COMMAND_POINTER = 'command.cjs';
const COPIES = 'copies';
const LAST_RUN = 'last-run.json';
const NOTICE = 'Written by Feishu Patch Manager for "Keep it on". `feishu-patch watch off` removes it.';

/** A scheduler passes on none of the user's environment. Only locations are saved: the rest may hold secrets. */
const INHERITED_VARIABLES =
  /^(HOME|USERPROFILE|APPDATA|XDG_(CONFIG_HOME|RUNTIME_DIR)|OPENCLAW_(HOME|STATE_DIR|CONFIG_PATH|CONFIG_DIR|GATEWAY_PORT)|DOCKER_(HOST|CONTEXT)|FEISHU_PATCH_HOME_ONLY)$/;

const runScript = ({ args }: LaunchCommand, { env }: Platform) => `// ${NOTICE}
Object.assign(process.env, ${JSON.stringify(Object.fromEntries(Object.entries(env).filter(([name]) => INHERITED_VARIABLES.test(name))))});
process.argv.push(...${JSON.stringify(args)});
process.on('exit', () =>
  require('node:fs').writeFileSync(__dirname + '/${LAST_RUN}', JSON.stringify({ version: 1, at: Date.now() })),
);
require('./${COMMAND_POINTER}');
`;

/** Version managers delete a Node's folder when they upgrade it, so its other versions and PATH are tried next. */
function shLauncher({ node }: LaunchCommand, run: string): string {
  const otherVersions = realPath(node)
    .split(/(?<=\/)v?\d+\.\d+[^/]*(?=\/)/)
    .map(quoteForSh)
    .join('*');
  return `# ${NOTICE}
PATH="$PATH:/usr/local/bin:/opt/homebrew/bin"
exec >/dev/null 2>&1
for node in ${quoteForSh(node)} ${otherVersions} node; do
  "$node" -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' && exec "$node" ${quoteForSh(run)}
done
exit 1
`;
}

/** In ASCII, which Windows Script Host reads alike in every code page. */
const asciiLiteral = (text: string) =>
  JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** The 0 hides Node's console window. */
const windowsLauncher = ({ node }: LaunchCommand, run: string) => `// ${NOTICE}
var node = ${asciiLiteral(node)};
if (!new ActiveXObject("Scripting.FileSystemObject").FileExists(node)) node = "node.exe";
WScript.Quit(new ActiveXObject("WScript.Shell").Run('"' + node + '" "' + ${asciiLiteral(run)} + '"', 0, true));
`;

export const launcherIn = (folder: string, { os }: Platform): string =>
  join(folder, os === 'win32' ? 'launch.js' : 'launch.sh');

export async function writeLauncher(
  folder: string,
  launch: LaunchCommand,
  platform: Platform,
): Promise<void> {
  const run = join(folder, RUN);
  await saveFile(run, runScript(launch, platform));
  await saveFile(
    launcherIn(folder, platform),
    (platform.os === 'win32' ? windowsLauncher : shLauncher)(launch, run),
  );
}

/** Switches the job, in one step, to a copy of the package at `root`. The caller holds the schedule's lock. */
export async function renewCommand(folder: string, root: string): Promise<void> {
  const copy = await readCommand(root);
  await placeCommand(copy, join(folder, COPIES));
  const before = tryReadText(join(folder, COMMAND_POINTER));
  if (before.includes(copy.id)) return;
  await saveFile(
    join(folder, COMMAND_POINTER),
    `// ${COMMAND_VERSION}\nrequire('./${COPIES}/${copy.id}/${COMMAND_ENTRY}');\n`,
  );
  // The previous copy stays, since a run that is under way still loads files from it.
  const unused = listFolder(join(folder, COPIES)).filter((id) => id !== copy.id && !before.includes(id));
  for (const id of unused) await fs.rm(join(folder, COPIES, id), { recursive: true, force: true });
}

/** Several admins, with several versions of the app, may look after one server. */
export const runsLaterCommand = (folder: string): boolean =>
  !isAtLeast(COMMAND_VERSION, /^\/\/ (\S+)/.exec(tryReadText(join(folder, COMMAND_POINTER)))?.[1] ?? '');

/** When the scheduler last ran the command to its end. */
export function lastRunIn(folder: string): number | null {
  const at = dig(tryReadJson(join(folder, LAST_RUN)), 'at');
  return typeof at === 'number' ? at : null;
}

/** Whether this process was started by a job's launcher. */
export const isScheduledRun = (): boolean => basename(process.argv[1] ?? '') === RUN;
