// The window's manager, in this process, on an admin's computer.
import { expect, onTestFinished } from 'vitest';
import type { ManagerEvent, ServerRequest } from '../../app/manager/api';
import { createJoinedManager } from '../../app/remote';
import type { SignIn } from '../linux/sign-in';
import { ROOT, type Home } from '../support/home';
import { value } from '../support/manager';

export const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: 60_000 });

export const byKey = ({ host, port, user, keyFile, hostKey }: SignIn): ServerRequest => ({
  host,
  port,
  user,
  keyFile,
  hostKey,
});

export function adminIn(home: Home, options: Partial<Parameters<typeof createJoinedManager>[0]> = {}) {
  const manager = createJoinedManager({ root: ROOT, platform: home.platform, ...options });
  const events: ManagerEvent[] = [];
  manager.subscribe((event) => events.push(event));
  onTestFinished(() => manager.close());
  const scan = () => value(manager.scan({ bots: [] }));
  const machine = async () => (await scan()).machines?.[0];
  const farBot = async () => (await scan()).bots.find(({ machineId }) => machineId);
  async function target() {
    const { installId } = (await farBot()) ?? {};
    const install = (await scan()).installs.find(({ id }) => id === installId);
    if (!install) throw new Error('No other machine has an install.');
    return { id: install.id, seen: install.sha256 };
  }
  return { manager, events, scan, machine, farBot, target };
}
