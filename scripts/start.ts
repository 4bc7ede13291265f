// `npm start`: the desktop app, or the same window in a browser where the desktop app cannot run.
// Arguments go to `feishu-patch ui`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { hasDisplay } from '../app/web/open';
import { findElectron, sandboxFlags, type CommandLine } from './programs';

/** A missing library or an unusable sandbox ends Electron well within this time. */
const START_UP_MS = 10_000;

let interrupted = false;

/** Resolves to the exit code. A signal is passed on, so that the program can finish a write before it ends. */
async function runToEnd([program, ...args]: CommandLine): Promise<number> {
  // Editors built on Electron leave this set in their terminals, and it turns Electron into plain Node.
  const child = spawn(program, args, {
    stdio: 'inherit',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => {
      interrupted = true;
      // The terminal sends Ctrl+C to the child too.
      if (signal === 'SIGTERM') child.kill(signal);
    });
  }
  await once(child, 'exit').catch(() => {});
  return child.exitCode ?? 1;
}

function useBrowser(why: string): Promise<number> {
  console.log(`${why}, so the window is served to a browser instead.`);
  return runToEnd([process.execPath, 'dist/cli/feishu-patch.cjs', 'ui', ...process.argv.slice(2)]);
}

async function start(): Promise<number> {
  if (!hasDisplay()) return useBrowser('This machine has no display');
  if (!existsSync('node_modules/electron/path.txt')) console.log('Getting Electron…');
  const electron = findElectron();
  if (!electron) return useBrowser('Electron could not be downloaded');

  const began = Date.now();
  const code = await runToEnd([electron, ...sandboxFlags, '.']);
  const neverStarted = code !== 0 && !interrupted && Date.now() - began < START_UP_MS;
  return neverStarted ? useBrowser('Electron could not start here') : code;
}

process.exitCode = await start();
