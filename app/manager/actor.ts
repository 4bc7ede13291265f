import { hostname } from 'node:os';
import type { Actor } from './api';

/** Whoever runs this process, through this client. */
export function currentActor(client: Actor['client']): Actor {
  const { SUDO_USER, USER, LOGNAME, USERNAME } = process.env;
  const account = SUDO_USER || USER || LOGNAME || USERNAME;
  return { client, user: account ? `${account}@${hostname()}` : hostname() };
}
