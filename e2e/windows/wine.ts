// Windows' own Node under Wine. It runs our Windows code paths, on Wine's account of Windows.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Finished } from '../../app/openclaw/run';
import { cached, mustRun } from '../rig/cache';
import type { Home } from '../support/home';

/** Wine shows the whole file system as drive Z. */
export const toWindows = (path: string): string => `Z:${path.replaceAll('/', '\\')}`;

export interface Started {
  /** All that it has printed so far. */
  stdout: () => string;
  finished: Promise<Finished>;
}

const PROFILE = toWindows(fileURLToPath(new URL('profile.cjs', import.meta.url)));

/** Wine 8 runs Node 20, and not 24. */
const windowsNode = () =>
  cached('windows-node', async (folder) => {
    const from = ['-c', 'conda-forge', '--platform', 'win-64', '--no-deps'];
    await mustRun(['micromamba', 'create', '-qy', '-p', folder, ...from, 'nodejs>=20.19,<21']);
  }).then((folder) => join(folder, 'node.exe'));

export class Wine {
  private readonly folder = mkdtempSync(join(tmpdir(), 'fpm-wine-'));
  private readonly env = {
    PATH: process.env.PATH,
    HOME: this.folder,
    LANG: 'C.UTF-8',
    WINEPREFIX: join(this.folder, 'prefix'),
    WINEDEBUG: '-all',
    // Otherwise it offers to download .NET and a browser engine, and adds menu entries.
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
  };
  private runs = 0;

  private constructor(private readonly nodeExe: string) {}

  static async boot(): Promise<Wine> {
    const wine = new Wine(await windowsNode());
    await wine.start(['winecfg', '-v', 'win10']).finished;
    // Wine's services end with its last program, and take seconds to start again.
    wine.start([wine.nodeExe, '--eval', 'setInterval(() => {}, 60_000)']);
    return wine;
  }

  /** Node cannot write to a pipe of the host's, so output goes through files. */
  start(command: string[], env: NodeJS.ProcessEnv = {}): Started {
    const base = join(this.folder, String(this.runs++));
    const files = ['stdout', 'stderr'].map((name) => openSync(`${base}.${name}`, 'w'));
    const child = spawn('wine', command, {
      env: { ...this.env, ...env },
      cwd: this.folder,
      stdio: ['ignore', ...files],
    });
    files.forEach((file) => closeSync(file));
    const read = (name: string) => readFileSync(`${base}.${name}`, 'utf8');
    const finished = once(child, 'exit').then(() => ({
      exitCode: child.exitCode,
      timedOut: false,
      stdout: read('stdout'),
      stderr: read('stderr'),
    }));
    // What still runs at the end finds its files gone.
    finished.catch(() => {});
    return { stdout: () => read('stdout'), finished };
  }

  /** Node, as the user whose profile is this home. */
  node(home: Home, ...args: string[]): Started {
    return this.start([this.nodeExe, '--require', PROFILE, ...args], { FPM_PROFILE: toWindows(home.path) });
  }

  /** Ends the programs of this prefix, and no others. */
  stop(): void {
    for (const flag of ['--kill', '--wait']) spawnSync('wineserver', [flag], { env: this.env });
    rmSync(this.folder, { recursive: true, force: true });
  }
}
