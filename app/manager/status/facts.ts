// All that can be known of one copy of the plugin, read once. The findings and the situation follow from it.
import { yieldToEventLoop } from '../../common/event-loop';
import { OUR_PATCH } from '../../common/patch-id';
import { listBackups } from '../../engine/backups';
import { isPublished, packsFor, supportFor, versionsOf, type Catalog } from '../../engine/catalog';
import type { Bundle, Damage } from '../../engine/classify';
import { recoverBase } from '../../engine/plan';
import { isBundleLocked, isWritable } from '../../engine/rewrite';
import type { Connection } from '../../openclaw/connection';
import { testedPairings } from '../../openclaw/pairings';
import { isOutOfReach } from '../../openclaw/place';
import type { BotFacts, Install } from '../api';
import type { Context } from '../context';
import { isPatched, openCopy, type FoundCopy } from '../discovery/bots';
import { STATE } from '../stores/formats';
import { buildKey, givenUpOn, restartKey } from '../stores/repair-attempts';
import { readStore } from '../stores/store';
import { desiredPatchOf, type DesiredPatch } from '../stores/desired-patch';
import { alterationOf, type Alteration } from './alteration';
import { readBotFacts } from './bot-facts';
import { knownConnection } from './connection';
import { findDamage } from './damage';
import { defaultPatchOf } from './default-patch';
import { cardResult, type Evidence } from './evidence';
import { lastFeishuTests } from './feishu-test-findings';
import { gatewayState, runningRevision, type GatewayProbe } from './gateway';
import { readEvidence } from './read-evidence';

export interface CopyFacts {
  bot: BotFacts;
  install: Omit<Install, 'situation'>;
  desiredPatch: DesiredPatch;
  evidence: Evidence;
  connection: Connection;
  damage: Damage | null;
  /** Null also for a damaged bundle. */
  alteration: Alteration | null;
  /** For a damaged or altered bundle: a backup holds this version's original. */
  hasOriginal: boolean;
  /** The patch that was lost is a pack's, and the pack has none for this build. */
  packDoesNotFit: boolean;
  /** Set if the patch is lost or a restart is pending, and unattended repairs have given up on that. */
  givenUp: ReturnType<typeof givenUpOn>;
  /** Another copy of this bot's that carries a patch, while this one has none. */
  patchedCopy: FoundCopy | undefined;
}

function expectedHashes({ manifest, pins }: Catalog, bundle: Bundle, version: string): Install['expected'] {
  const pinned = [...manifest.builds, ...pins.filter((pin) => pin.revision === manifest.revision)];
  const build =
    pinned.find((entry) => entry.pristineSha256 === bundle.baseSha256) ??
    pinned.find((entry) => entry.version === version);
  return build ? { pristine: build.pristineSha256, patched: build.patchedSha256 } : null;
}

/** Another state dir may load this same copy, and have rolled it back. An update leaves no such backup. */
function wasRolledBack(bundle: Bundle, catalog: Catalog): boolean {
  const [newest] = listBackups(bundle.path, catalog);
  return Boolean(newest?.patch) && newest?.baseSha256 === bundle.sha256;
}

function hasOriginal({ bundle, version }: FoundCopy, catalog: Catalog): boolean {
  const fits = (versions: string[]) => (version === null ? versions.length > 0 : versions.includes(version));
  return listBackups(bundle, catalog).some(({ sha256 }) => fits(versionsOf(catalog, sha256)));
}

export async function readFacts(context: Context, copy: FoundCopy, probe: GatewayProbe): Promise<CopyFacts> {
  await yieldToEventLoop();
  const { bot, id, pluginRoot, active, inactiveReason } = copy;
  const { catalog, bundle } = openCopy(context, copy);
  const { patch, status, sha256, baseSha256 } = bundle;
  const state = readStore(bot.dataDir, STATE);
  const desiredPatch = desiredPatchOf(state);
  const wantsPack = desiredPatch !== null && desiredPatch !== OUR_PATCH;
  const version = copy.version ?? versionsOf(catalog, baseSha256).join('/');
  const damage = await findDamage(copy, bundle, catalog, wantsPack);
  const alteration = damage ? null : alterationOf(copy, bundle, catalog);
  const packs = new Map(packsFor(catalog, baseSha256).map(({ packId, packName }) => [packId, packName]));
  const patchedCopies = patch
    ? []
    : bot.copies.filter((other) => other !== copy && isPatched(other, catalog));
  // If several copies may be active, the patch may still be on the one that the user chose.
  const isOnlyCandidate = active ?? patchedCopies.every((other) => other.inactiveReason === 'retired');
  // Another card in place of ours was put there by a person, and not by an update.
  const isUnpatched =
    !patch && !damage && alteration !== 'foreign-patch' && !isOutOfReach(context.platform.env, copy.bundle);
  const lost = desiredPatch !== null && isUnpatched && isOnlyCandidate && !wasRolledBack(bundle, catalog);
  const gateway = gatewayState(bot, bundle, state, probe);
  const givenUp = lost
    ? givenUpOn(state, 'patch', buildKey(copy.version, sha256, catalog.manifest.revision))
    : gateway === 'restart-needed'
      ? givenUpOn(state, 'restart', restartKey(state))
      : null;
  const botFacts = readBotFacts(context, bot);
  const support = supportFor(catalog, baseSha256)?.by ?? null;
  const isPaired = testedPairings([version]).some(({ host }) => host === botFacts.hostVersion);
  const revision = runningRevision(state, probe);
  const evidence = readEvidence(bot, probe);
  const connection = knownConnection(context, bot, probe, evidence) ?? { state: 'unknown' };

  return {
    bot: botFacts,
    install: {
      id,
      botId: bot.id,
      pluginRoot,
      bundle: copy.bundle,
      version: version || 'unknown',
      sha256,
      expected: expectedHashes(catalog, bundle, version),
      status,
      patch,
      support,
      testedTogether: support === 'tested' && isPaired,
      published: isPublished(catalog, baseSha256),
      packs: [...packs].map(([id, name]) => ({ id, name })),
      defaultPatch: defaultPatchOf(copy, bundle, catalog),
      active,
      inactiveReason,
      lost,
      firstInstall: patch?.by !== 'us' && (!state.everInstalled || wantsPack),
      gateway,
      connection: connection.state,
      runningRevision: revision,
      lastTurn: evidence.lastTurn ?? null,
      cardResult: cardResult(evidence),
      feishuTests: active === false ? [] : lastFeishuTests(evidence),
      sampleClicks: revision === null ? null : (probe.patchReport?.sampleClicks ?? null),
      writable: isWritable(copy.bundle),
      locked: isBundleLocked(copy.bundle),
      canRollBack: patch?.by === 'us' || (patch !== null && (await recoverBase(bundle, catalog)) !== null),
    },
    desiredPatch,
    evidence,
    connection,
    damage,
    alteration,
    hasOriginal: (damage ?? alteration) !== null && hasOriginal(copy, catalog),
    packDoesNotFit: lost && wantsPack && !packs.has(desiredPatch),
    givenUp,
    patchedCopy: patchedCopies[0],
  };
}
