// What a gateway would do if it were asked to restart itself.
//
// On Linux it takes any of a few variables for a sign that systemd runs it, and then just exits. But those are
// inherited: a desktop's terminal has them too, and so has all that a service has started.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { orElse } from '../common/read';
import type { Launcher } from './launcher';
import { systemctl, type Unit } from './systemctl';

/** `stays-down`: it would exit, and nothing that we know of would start it again. */
export type RestartMode = 'same-process' | 'new-process' | 'stays-down';

const SYSTEMD_VARIABLES = ['OPENCLAW_SYSTEMD_UNIT', 'INVOCATION_ID', 'SYSTEMD_EXEC_PID', 'JOURNAL_STREAM'];
const TIMEOUT_MS = 60_000;

const readProc = (pid: number, file: string) =>
  orElse(() => readFileSync(`/proc/${pid}/${file}`, 'utf8'), '');

/** Read as the gateway's owner, since in a container not even root may. Null if it cannot be read. */
export async function environmentOf({ node, user, platform }: Launcher, pid: number) {
  const script = `fs.readFileSync('/proc/${pid}/environ', 'utf8')`;
  const options = { env: platform.env, user, timeoutMs: TIMEOUT_MS };
  const { exitCode, stdout } = await platform.run([node, '--print', script], options);
  return exitCode === 0 ? parseAssignments(stdout, '\0') : null;
}

function parseAssignments(text: string, separator: string): Partial<Record<string, string>> {
  return Object.fromEntries(
    text.split(separator).map((assignment) => {
      const [name = '', ...value] = assignment.split('=');
      return [name, value.join('=').trim()];
    }),
  );
}

/** Whether the process is a unit's main one, or that one's child, and the unit is started again after a clean exit. */
async function isRestartedBySystemd({ platform, user }: Launcher, pid: number): Promise<boolean> {
  const group = /^(?:0:|\d+:name=systemd):(.*\.service)$/m.exec(readProc(pid, 'cgroup'))?.[1];
  if (!group) return false;
  const scope = /\/user@\d+\.service\//.test(group) ? 'user' : 'system';
  const unit: Unit = { name: basename(group), scope, owner: user };
  const { stdout } = await systemctl(platform, unit, ['show', '--property=MainPID,Restart']);
  const { MainPID, Restart } = parseAssignments(stdout, '\n');
  // `openclaw` may run the gateway as its child, and exits with it.
  const parent = /^PPid:\s*(\d+)/m.exec(readProc(pid, 'status'))?.[1];
  return (
    [pid, Number(parent)].includes(Number(MainPID)) && (Restart === 'always' || Restart === 'on-success')
  );
}

export async function restartModeOf(launcher: Launcher, pid: number): Promise<RestartMode> {
  // On other systems such variables are set only by OpenClaw's own services, which do start it again.
  if (launcher.platform.os !== 'linux') return 'same-process';
  const env = await environmentOf(launcher, pid);
  if (env) {
    if (/^(1|true|yes|on)$/i.test(env.OPENCLAW_NO_RESPAWN ?? '')) return 'same-process';
    if (env.OPENCLAW_SUPERVISOR_MODE?.toLowerCase() === 'external') return 'new-process';
    if (!SYSTEMD_VARIABLES.some((name) => env[name])) return 'same-process';
  }
  return (await isRestartedBySystemd(launcher, pid)) ? 'new-process' : 'stays-down';
}
