// From a site to the plain facts that the window and the CLI show.
import { basename } from 'node:path';
import { yieldToEventLoop } from '../../common/event-loop';
import { listBackups } from '../../engine/backups';
import { isPublished, packsFor, supportFor, versionsOf, type Catalog } from '../../engine/catalog';
import { explainUnknown, type Bundle } from '../../engine/classify';
import { recoverBase } from '../../engine/plan';
import { isBundleLocked, isWritable } from '../../engine/rewrite';
import { agentNames } from '../../openclaw/config-facts';
import { knownAs, profileOf } from '../../openclaw/state-dirs';
import type { Action, Install } from '../api';
import type { Context } from '../context';
import { gatewayState, takePulse, type Pulse } from './gateway';
import { isPractice, openSite, patchedElsewhere, type Site } from '../discovery/bots';
import { STATE, type PatchState } from '../stores/formats';
import { readStore } from '../stores/store';

function profileName({ host, pluginRoot }: Site): string {
  const folder = basename(host ? knownAs(host) : pluginRoot);
  const name = folder === '.openclaw' ? 'default' : (profileOf(folder) ?? folder);
  return host?.guest?.kind === 'wsl' ? `${name} (${host.guest.distro})` : name;
}

function expectedHashes({ manifest, pins }: Catalog, bundle: Bundle, version: string): Install['expected'] {
  const pinned = [...manifest.builds, ...pins.filter((pin) => pin.revision === manifest.revision)];
  const build =
    pinned.find((entry) => entry.pristineSha256 === bundle.baseSha256) ??
    pinned.find((entry) => entry.version === version);
  return build ? { pristine: build.pristineSha256, patched: build.patchedSha256 } : null;
}

export function isLost(site: Site, bundle: Bundle, catalog: Catalog, state: PatchState): boolean {
  if (state.wanted === null || site.active === false || bundle.patch) return false;
  // A file that still holds our patch, or only had its line endings converted, was edited and not updated.
  if (explainUnknown(bundle, catalog)) return false;
  // Another state dir may load this same copy, and have rolled it back. An update leaves no such backup.
  const [newest] = listBackups(bundle.path, catalog);
  if (newest?.patch && newest.baseSha256 === bundle.sha256) return false;
  // Among copies in doubt, the patch may still be on the one that the user chose.
  return site.active === true || patchedElsewhere(site, catalog).every((copy) => copy.retired);
}

function nextAction(install: Omit<Install, 'next'>, wasEdited: boolean): Action {
  const { status, lost, gateway, support, packs, canRollBack } = install;
  if (lost) return 'repair';
  if (status === 'unknown') return wasEdited ? 'backups' : 'adopt';
  if (status === 'outdated') {
    if (!canRollBack) return 'none';
    return support || packs.length > 0 ? 'update' : 'adopt';
  }
  if (gateway === 'restart-needed') return 'restart';
  return status === 'patched' ? 'rollback' : 'install';
}

export async function describe(context: Context, site: Site, taken?: Pulse): Promise<Install> {
  // First, so that a hundred bundles are not all held in memory while their gateways answer.
  const pulse = taken ?? (await takePulse(site));
  await yieldToEventLoop();
  const { catalog, bundle } = openSite(context, site);
  const state = readStore(site.dataDir, STATE);
  const version = site.version ?? versionsOf(catalog, bundle.baseSha256).join('/');
  const install = {
    id: site.id,
    stateDir: site.host?.path ?? null,
    profile: profileName(site),
    agents: agentNames(site.host?.config?.value),
    pluginRoot: site.pluginRoot,
    bundle: site.bundle,
    version: version || 'unknown',
    sha256: bundle.sha256,
    expected: expectedHashes(catalog, bundle, version),
    status: bundle.status,
    patch: bundle.patch,
    support: supportFor(catalog, bundle.baseSha256)?.by ?? null,
    published: isPublished(catalog, bundle.baseSha256),
    packs: packsFor(catalog, bundle.baseSha256)
      .filter((pack, index, all) => all.findIndex(({ packId }) => packId === pack.packId) === index)
      .map((pack) => ({ id: pack.packId, name: pack.packName })),
    active: site.active,
    inactiveReason: site.inactiveReason,
    lost: isLost(site, bundle, catalog, state),
    firstInstall: !state.everInstalled && bundle.patch?.by !== 'us',
    gateway: gatewayState(site, bundle, state, pulse),
    lastTurn: pulse.proof?.lastTurn ?? null,
    writable: isWritable(site.bundle),
    locked: isBundleLocked(site.bundle),
    canRollBack:
      bundle.patch?.by === 'us' || (bundle.patch !== null && (await recoverBase(bundle, catalog)) !== null),
    practice: isPractice(site),
  };
  const wasEdited = bundle.status === 'unknown' && explainUnknown(bundle, catalog) !== null;
  return { ...install, next: nextAction(install, wasEdited) };
}
