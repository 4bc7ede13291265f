import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { appendBlock } from '../../app/engine/block';
import { sha256 } from '../../app/engine/hash';
import type { History } from '../../app/engine/manifest';
import { run } from '../../app/openclaw/run';
import { PROJECT, ROOT, writeFile, type Home, type Plugin } from '../support/home';

/** Runs the CLI with --json, and adds the exit code to what it printed. */
export async function json(home: Pick<Home, 'cli'>, ...args: string[]): Promise<Record<string, unknown>> {
  const { stdout, exitCode } = await home.cli(...args, '--json');
  return { ...(JSON.parse(stdout) as object), exitCode };
}

/** Every file under a folder, with its hash. */
export const snapshot = (folder: string): Record<string, string> =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => {
      const path = join(folder, name);
      return [name, statSync(path).isFile() ? sha256(readFileSync(path)) : 'folder'];
    }),
  );

export const hiddenBeside = ({ bundle }: Plugin): string[] =>
  readdirSync(dirname(bundle)).filter((name) => name.startsWith('.monitor'));

export const leftoversBeside = (plugin: Plugin): string[] =>
  hiddenBeside(plugin).filter((name) => !name.startsWith('.monitor.backup-'));

export const withRevision = (pristine: Buffer, revision: number): Buffer =>
  appendBlock(pristine, { revision, bytes: Buffer.from(`// The payload of revision ${revision}.\n`) });

/** A made-up card patch of someone else's. Like the shell installer's, it edits the bundle in place. */
export const withForeignCard = (pristine: Buffer): Buffer =>
  Buffer.from(
    pristine
      .toString()
      .replace(
        'function createFeishuReplyDispatcher(',
        'const toolPanel = (elements) => ({ tag: "collapsible_panel", elements });\n$&',
      ),
  );

export const writeBackup = ({ bundle }: Plugin, time: string, bytes: Buffer | string): string =>
  writeFile(join(dirname(bundle), `.monitor.backup-${time}.mjs`), bytes);

/** Does what `openclaw plugins update` does: a clean new generation, and a marker on the old one. */
export async function updatePlugin(home: Home, old: Plugin, version: string): Promise<Plugin> {
  writeFile(join(old.root, '..', '..', '..', '.openclaw-retained-npm-installs', `${PROJECT}.json`), '{}');
  const project = `${PROJECT}__openclaw-generation__g-${sha256(old.root).slice(0, 16)}`;
  return home.addPlugin({
    version,
    at: join('npm', 'projects', project, 'node_modules', '@openclaw', 'feishu'),
  });
}

/** A copy of the built package, which a test may alter, or run as another user. */
export function copyPackage(home: Home, editHistory: (history: History) => void = () => {}) {
  const root = join(home.path, 'package');
  const cli = join(root, 'dist', 'cli', 'feishu-patch.cjs');
  for (const name of ['cli', 'libraries'])
    cpSync(join(ROOT, 'dist', name), join(root, 'dist', name), { recursive: true });
  for (const name of ['MANIFEST.json', 'payload.js'])
    cpSync(join(ROOT, 'patches', name), join(root, 'patches', name));
  const history = JSON.parse(readFileSync(join(ROOT, 'patches', 'HISTORY.json'), 'utf8')) as History;
  editHistory(history);
  writeFile(join(root, 'patches', 'HISTORY.json'), JSON.stringify(history));
  return {
    root,
    cli,
    run: (...args: string[]) => run([process.execPath, cli, ...args], { env: home.env, timeoutMs: 60_000 }),
  };
}
