// Starts the agent in a container, and restarts the container when that agent asks for it.
//
// The restart ends every process inside, so the agent saves its operation, asks for the restart and exits. What runs
// here, outside, then restarts the container and starts another agent, which checks the bot's health. If that one has
// to roll back, it asks for a second restart in the same way.
import { PLACE_VARIABLE } from '../../openclaw/place';
import type { Platform } from '../../openclaw/platform';
import type { Command } from '../../openclaw/run';
import { FAILURE_VARIABLE, LAST_WORDS, RESUME_VARIABLE } from '../protocol';
import { childShell, quoted, type Launch } from '../transport/shell';
import { DOCKER_PATH, HELPER_LABEL, type Container } from './containers';

/** Holds the script. Windows' command line is too short for it. */
const SCRIPT_VARIABLE = 'FEISHU_PATCH_SCRIPT';
const RUN_SCRIPT = ['-c', `script=$${SCRIPT_VARIABLE}; unset ${SCRIPT_VARIABLE}; eval "$script"`];
/** One for the patch, and one for taking it back. */
const RESTARTS = [1, 2];
const LAST_CHARS = 1_000;
/** Longer than the agent's own limits. */
const STEP_WITHIN_MS = 20 * 60_000;

function commandsFor({ id, imageId, user, env, place }: Container) {
  const variables = (isHelper: boolean, ...more: string[]) =>
    [SCRIPT_VARIABLE, `${PLACE_VARIABLE}=${JSON.stringify({ ...place, isHelper })}`, ...more].flatMap(
      (one) => ['--env', one],
    );
  const inside = (...flags: string[]): Command => [
    'docker',
    'exec',
    ...flags,
    ...variables(false),
    id,
    'sh',
    ...RUN_SCRIPT,
  ];
  // Read-only, since a write to anything but a mount would be lost with it.
  const helper = (...flags: string[]): Command => [
    'docker',
    ...[
      'run',
      '--rm',
      '--pull',
      'never',
      '--network',
      'none',
      '--read-only',
      '--tmpfs',
      '/tmp',
      '--no-healthcheck',
    ],
    ...['--volumes-from', id, '--label', `${HELPER_LABEL}=1`, ...(user ? ['--user', user] : [])],
    ...[...flags, ...variables(true, ...env), '--entrypoint', 'sh', imageId, ...RUN_SCRIPT],
  ];
  const after = (ending: string) => ['--env', `${RESUME_VARIABLE}=${ending}`, '--env', FAILURE_VARIABLE];
  const restart: Command = ['docker', 'restart', id];
  const signal = (name: string): Command => ['docker', 'kill', '--signal', name, id];
  return {
    serve: (place.isHelper ? helper : inside)('--interactive'),
    restart,
    /**
     * Tried in turn. A plugin that is on no mount can be reached only while its container runs, so the last one holds
     * the main process still, before it crashes again.
     */
    resumes: [
      [inside(...after('restarted'))],
      [helper(...after('crashed'))],
      [restart, signal('STOP'), inside(...after('crashed')), signal('CONT')],
    ],
  };
}

/**
 * In `sh` on the container's host, so that it needs no Node there, and goes on when our connection has gone. `docker`
 * would end at a write to that connection, and the agent's last words would be lost, so its output is drained.
 */
export function enterFromShell(container: Container, launch: Launch): Launch {
  const { serve, restart, resumes } = commandsFor(container);
  const resume = (commands: Command[]) =>
    `said=$(exec 2>&1; ${commands.map((command) => quoted(...command)).join('; ')})
  case $said in *${LAST_WORDS.resumed}* | *${LAST_WORDS.restart}*) continue ;; esac`;
  return (script) =>
    launch(`${DOCKER_PATH}
${SCRIPT_VARIABLE}=${quoted(script)}
export ${SCRIPT_VARIABLE} ${FAILURE_VARIABLE}
trap '' HUP PIPE
exec 3>&1
said=$({ ${quoted(...serve)} | { cat >&3 2>/dev/null; cat >/dev/null; }; } 2>&1)
printf '%s\\n' "$said" >&2
exec </dev/null >/dev/null 2>&1 3>&-
for _ in ${RESTARTS.join(' ')}; do
  case $said in *${LAST_WORDS.restart}*) ;; *) exit ;; esac
  ${FAILURE_VARIABLE}=$(${quoted(...restart)} 2>&1) && ${FAILURE_VARIABLE}=
  ${resumes.map(resume).join('\n  ')}
done`);
}

/** The same on Windows, which has no `sh`. */
export function enterFromWindows(container: Container, platform: Platform): Launch {
  const { serve, restart, resumes } = commandsFor(container);
  async function supervise(env: NodeJS.ProcessEnv, said: string): Promise<void> {
    const run = (command: Command, failure = '') =>
      platform.run(command, { env: { ...env, [FAILURE_VARIABLE]: failure }, timeoutMs: STEP_WITHIN_MS });
    for (let round = 0; round < RESTARTS.length && said.includes(LAST_WORDS.restart); round += 1) {
      const { exitCode, stderr } = await run(restart);
      for (const commands of resumes) {
        said = '';
        for (const command of commands) said += (await run(command, exitCode === 0 ? '' : stderr)).stderr;
        if (Object.values(LAST_WORDS).some((words) => said.includes(words))) break;
      }
    }
  }
  return async (script) => {
    const env = { ...platform.env, [SCRIPT_VARIABLE]: script };
    const shell = await childShell(serve, env);
    let said = '';
    shell.stderr.on('data', (chunk: Buffer) => (said = (said + String(chunk)).slice(-LAST_CHARS)));
    shell.stderr.on('close', () => void supervise(env, said));
    return shell;
  };
}
