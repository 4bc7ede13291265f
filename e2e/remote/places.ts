// A Linux machine as an admin reaches it: by the command there, by --ssh, and by the window's manager.
import { onTestFinished } from 'vitest';
import { startLinux, type Linux, type LinuxOptions } from '../linux/linux';
import { scratchHome } from '../support/scratch';

export async function scratchLinux(options?: LinuxOptions): Promise<Linux> {
  const linux = await startLinux(options);
  onTestFinished(() => linux.close());
  return linux;
}

/** The command on another computer, with --ssh. */
export function overSsh({ host, port, keyFile, hostKey }: Linux, user = 'root'): Pick<Linux, 'cli'> {
  const admin = scratchHome();
  const reach = ['--ssh', `${user}@${host}:${port}`, '--identity', keyFile, '--host-key', hostKey];
  return { cli: (...args) => admin.cli(...reach, ...args) };
}
