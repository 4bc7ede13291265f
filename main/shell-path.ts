import { execFile } from 'node:child_process';
import { delimiter } from 'node:path';

const MARK = 'feishu-patch-path';
const SHELL_TIMEOUT_MS = 10_000;

/**
 * The PATH that the user has in a terminal, followed by ours. Undefined if there is nothing to learn.
 *
 * An app started from the Dock or at login has a bare PATH, without the node, npm and openclaw
 * that Homebrew or nvm add in a shell's start-up files.
 */
export function shellPath(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const { SHELL: shell, TERM: startedFromTerminal, PATH: own = '' } = env;
  if (!shell || startedFromTerminal || process.platform === 'win32') return Promise.resolve(undefined);
  return new Promise((resolve) => {
    // Start-up files print all sorts of things, hence the mark. An interactive shell ignores SIGTERM.
    const child = execFile(
      shell,
      ['-ilc', `echo ${MARK}; printenv PATH`],
      { env, timeout: SHELL_TIMEOUT_MS, killSignal: 'SIGKILL' },
      (_, stdout) => {
        const theirs = stdout.split(`${MARK}\n`)[1]?.split('\n')[0];
        const folders = `${theirs}${delimiter}${own}`.split(delimiter).filter(Boolean);
        resolve(theirs ? [...new Set(folders)].join(delimiter) : undefined);
      },
    );
    child.stdin?.end();
  });
}
