// What it takes to run the real Electron in a scratch home.
import { hasDisplay } from '../../app/web/open';
import { findElectron, sandboxFlags } from '../../scripts/programs';
import type { Home } from '../support/home';
import { lacks } from '../support/needs';

/** Electron's executable. Undefined, with the reason printed, where it cannot run. */
export function runnableElectron(): string | undefined {
  if (lacks(hasDisplay(), 'a display, or xvfb')) return undefined;
  const electron = findElectron();
  return lacks(electron !== undefined, 'Electron, which could not be downloaded') ? undefined : electron;
}

export const ELECTRON_FLAGS = [...sandboxFlags, '--lang=en-US', '--disable-gpu'];

/** Keeps the app out of the developer's own keyring. */
export const desktopEnv = (home: Home): NodeJS.ProcessEnv => ({
  ...home.env,
  DBUS_SESSION_BUS_ADDRESS: 'disabled:',
  DBUS_SYSTEM_BUS_ADDRESS: 'disabled:',
  ELECTRON_RUN_AS_NODE: undefined,
  LANGUAGE: 'en_US',
});
