import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from '../../app/openclaw/run';
import { findStateDirs } from '../../app/openclaw/state-dirs';
import { scratchFolder } from './scratch';

/** A whole machine in a folder. `answers` maps the start of a command line to what it prints. */
export function machine(os: NodeJS.Platform, answers: Record<string, string> = {}) {
  const root = scratchFolder();
  const home = join(root, 'home', '李 四');
  mkdirSync(home, { recursive: true });
  const ran: string[] = [];
  const run = (command: Command) => {
    const line = command.join(' ');
    ran.push(line);
    const stdout = Object.entries(answers).find(([start]) => line.startsWith(start))?.[1];
    return Promise.resolve({
      exitCode: stdout === undefined ? 1 : 0,
      timedOut: false,
      stdout: stdout ?? '',
      stderr: '',
    });
  };
  const platform = {
    os,
    env: {},
    accountHome: home,
    systemRoot: root,
    ownNode: null,
    run,
  };
  const folder = (...parts: string[]) => {
    mkdirSync(join(...parts), { recursive: true });
    return join(...parts);
  };
  const find = (env = {}) => findStateDirs({ ...platform, env });
  return { root, home, ran, answers, platform, folder, find };
}
