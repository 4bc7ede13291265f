// The units that may run a gateway. Their files say which to ask about, and systemd has the last word where it answers.
import { accessSync, constants } from 'node:fs';
import { basename, join } from 'node:path';
import { errorCode, statOf, tryReadText } from '../common/read';
import { homesOf, isHomeOnly, userHome, type Platform } from './platform';
import type { Account, FindAccount } from './service-accounts';
import type { Definition } from './service-files';
import { showUnits } from './systemctl';
import { isTemplate, readUnitIndex, systemFolders, userFolders, type UnitFolders } from './unit-files';
import {
  definitionOf,
  lastValue,
  settingsFromFiles,
  settingsFromSystemd,
  SHOWN_SETTINGS,
  timerRepeats,
  type UnitSettings,
} from './unit-settings';

interface UnitState {
  name: string;
  isActive: boolean;
  isEnabled: boolean;
}

export interface SystemdUnit extends UnitState, Pick<UnitSettings, 'isForking'> {
  scope: UnitFolders['scope'];
  /** Whom systemd starts it as. */
  account: Account;
  /** `read` gives the text of its files of variables. */
  define: (read: (file: string) => string) => Definition;
}

/** One running or possible instance of systemd. */
interface Manager extends UnitFolders {
  account: Account;
  /** Root does not ask the systemd of the user behind sudo. */
  isOurs: boolean;
}

function managersOf(platform: Platform, findAccount: FindAccount): Manager[] {
  // systemd knows nothing of OPENCLAW_HOME.
  const homes = homesOf({ ...platform, env: { ...platform.env, OPENCLAW_HOME: undefined } });
  const ofUsers = homes.map((home) => {
    const isOurs = home === userHome(platform);
    const uid = isOurs ? process.getuid?.() : statOf(home)?.uid;
    return { ...userFolders(platform, home, uid), account: { ...findAccount(String(uid)), home }, isOurs };
  });
  if (isHomeOnly(platform)) return ofUsers;
  return [...ofUsers, { ...systemFolders(platform), account: findAccount('0'), isOurs: true }];
}

/** These are the manager's own, so a system unit's `%h` is root's home whatever its `User=`. */
function specifiersOf({ scope, account: { name, uid, home } }: Manager): Record<string, string> {
  const folders =
    scope === 'system'
      ? { E: '/etc', S: '/var/lib', t: '/run' }
      : { E: join(home, '.config'), S: join(home, '.local', 'state'), t: `/run/user/${uid}` };
  return { h: home, u: name, U: String(uid), ...folders };
}

function isForbidden(file: string): boolean {
  try {
    accessSync(file, constants.R_OK);
    return false;
  } catch (error) {
    return errorCode(error) === 'EACCES';
  }
}

const PACKAGED = /(?<!\/local)\/lib\/systemd\/\w+\/[^/]+$/;
const LEADS_BEYOND_THE_SYSTEM = /claw|moltbot|gateway|node|npm|\/(opt|srv|home|root|local)\/|%h/i;

/** A distribution ships hundreds of units, and following each one's command would slow every scan. */
const isUnrelatedPackage = (files: string[]) =>
  files.every(
    (file) => PACKAGED.test(file) && !LEADS_BEYOND_THE_SYSTEM.test(basename(file) + tryReadText(file)),
  );

const SHOWN = ['Id', 'LoadState', 'ActiveState', 'UnitFileState', ...SHOWN_SETTINGS];

async function unitsOf(
  platform: Platform,
  manager: Manager,
  findAccount: FindAccount,
  isGateway: (unit: SystemdUnit) => boolean,
): Promise<SystemdUnit[]> {
  const { scope } = manager;
  const index = readUnitIndex(manager);
  const specifiers = specifiersOf(manager);
  const canAsk = manager.isOurs && manager.runtimeDir !== undefined;
  const readSettings = (name: string) =>
    settingsFromFiles(name, index.filesOf(name).map(tryReadText), specifiers);
  const isScheduled = (name: string) =>
    [name, name.replace(/@.*\./, '@.')].some((unit) =>
      timerRepeats(index.filesOf(unit.replace(/service$/, 'timer')).map(tryReadText)),
    );

  function toUnit(state: UnitState, settings: UnitSettings): SystemdUnit {
    const account = scope === 'system' && settings.user ? findAccount(settings.user) : manager.account;
    const inherited = { HOME: account.home, USER: account.name };
    const { isForking } = settings;
    return { ...state, scope, account, isForking, define: (read) => definitionOf(settings, inherited, read) };
  }

  const units = new Map<string, SystemdUnit>();
  const toAsk: string[] = [];
  for (const name of index.names) {
    const files = index.filesOf(name);
    if (isUnrelatedPackage(files)) continue;
    const settings = readSettings(name);
    const unit = toUnit(
      { name, isActive: index.active.has(name), isEnabled: index.enabled.has(name) },
      settings,
    );
    const isCandidate = !settings.isJob && isGateway(unit);
    if (isCandidate && !isTemplate(name)) units.set(name, unit);
    // A unit with a secret in it is often for root alone to read.
    if (canAsk && (isCandidate || files.some(isForbidden)))
      toAsk.push(name.replace(/@\.service$/, '@*.service'));
  }

  for (const shown of toAsk.length > 0 ? await showUnits(platform, scope, toAsk, SHOWN) : []) {
    const [name = '', load, active = '', enabled = ''] = SHOWN.map((key) => lastValue(shown, key));
    if (load !== 'loaded') continue;
    const settings = settingsFromSystemd(shown, readSettings(name).argv);
    const state = {
      name,
      isActive: /^(active|reloading)$/.test(active),
      isEnabled: enabled.startsWith('enabled'),
    };
    if (settings.isJob) units.delete(name);
    else units.set(name, toUnit(state, settings));
  }
  return [...units.values()].filter(({ name }) => !isScheduled(name));
}

/** No process is started unless `isGateway` holds of some unit's files. */
export async function findUnits(
  platform: Platform,
  findAccount: FindAccount,
  isGateway: (unit: SystemdUnit) => boolean,
): Promise<SystemdUnit[]> {
  const managers = managersOf(platform, findAccount);
  const units = await Promise.all(
    managers.map((manager) => unitsOf(platform, manager, findAccount, isGateway)),
  );
  return units.flat();
}
