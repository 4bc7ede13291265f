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
/**
 * The seconds that the gateway gets to stop, at each of the two restarts. Before the patch is loaded, a turn may have
 * just begun, and OpenClaw lets it run for 315 s. When the patch is taken back, nothing works that could be lost.
 */
const STOP_SECONDS = ['330', '20'] as const;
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
  const restart = (seconds: string): Command => ['docker', 'restart', '-t', seconds, id];
  const signal = (name: string): Command => ['docker', 'kill', '--signal', name, id];
  const restartSoon = restart(STOP_SECONDS[1]);
  return {
    serve: (place.isHelper ? helper : inside)('--interactive'),
    restarts: STOP_SECONDS.map(restart),
    /**
     * Tried in turn. A plugin that is on no mount can be reached only while its container runs, so the last one holds
     * the main process still, before it crashes again.
     */
    resumes: [
      [inside(...after('restarted'))],
      [helper(...after('crashed'))],
      [restartSoon, signal('STOP'), inside(...after('crashed')), signal('CONT')],
    ],
    /** Docker takes any signal for a stop by hand, and ignores the restart policy until the next restart. */
    afterSignals: restartSoon,
  };
}

/**
 * In `sh` on the container's host, so that it needs no Node there, and goes on when our connection has gone. `docker`
 * would end at a write to that connection, and the agent's last words would be lost, so its output is drained.
 */
export function enterFromShell(container: Container, launch: Launch): Launch {
  const { serve, restarts, resumes, afterSignals } = commandsFor(container);
  const resume = (commands: Command[]) =>
    `said=$(exec 2>&1; ${commands.map((command) => quoted(...command)).join('; ')})`;
  return (script) =>
    launch(`${DOCKER_PATH}
${SCRIPT_VARIABLE}=${quoted(script)}
export ${SCRIPT_VARIABLE} ${FAILURE_VARIABLE}
trap '' HUP PIPE
exec 3>&1
said=$({ ${quoted(...serve)} | { cat >&3 2>/dev/null; cat >/dev/null; }; } 2>&1)
printf '%s\\n' "$said" >&2
exec </dev/null >/dev/null 2>&1 3>&-
is_asked() { case $said in *${LAST_WORDS.restart}*) ;; *) false ;; esac; }
is_resumed() { case $said in *${LAST_WORDS.resumed}*) ;; *) is_asked ;; esac; }
restart_by() {
  is_asked || exit
  ${FAILURE_VARIABLE}=$("$@" 2>&1) && ${FAILURE_VARIABLE}=
  ${resumes.map(resume).join('\n  is_resumed && return\n  ')}
  is_asked || ${quoted(...afterSignals)}
}
${restarts.map((restart) => `restart_by ${quoted(...restart)}`).join('\n')}`);
}

/** The same on Windows, which has no `sh`. */
export function enterFromWindows(container: Container, platform: Platform): Launch {
  const { serve, restarts, resumes, afterSignals } = commandsFor(container);
  async function supervise(env: NodeJS.ProcessEnv, said: string): Promise<void> {
    const run = (command: Command, failure = '') =>
      platform.run(command, { env: { ...env, [FAILURE_VARIABLE]: failure }, timeoutMs: STEP_WITHIN_MS });
    const isAsked = () => said.includes(LAST_WORDS.restart);
    async function restartBy(restart: Command): Promise<void> {
      const { exitCode, stderr } = await run(restart);
      for (const commands of resumes) {
        said = '';
        for (const command of commands) said += (await run(command, exitCode === 0 ? '' : stderr)).stderr;
        if (commands !== resumes.at(-1) && (isAsked() || said.includes(LAST_WORDS.resumed))) return;
      }
      if (!isAsked()) await run(afterSignals);
    }
    for (const restart of restarts) if (isAsked()) await restartBy(restart);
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
