// Every hash that the engine knows, and the patches that go with them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { orElse, tryReadJson } from '../common/read';
import { appendBlock, type Payload } from './block';
import { sha256 } from './hash';
import type { History, Manifest } from './manifest';
import { Refusal } from './refusal';

/** A build that passed the compatibility check on this machine, with one revision of the payload. */
export interface LocalPin {
  version: string;
  revision: number;
  pristineSha256: string;
  patchedSha256: string;
  /** It was confirmed as a published release. */
  release: boolean;
}

/** One build's patch in an imported pack. */
export interface PackPatch {
  packId: string;
  packName: string;
  version: string;
  pristineSha256: string;
  patchedSha256: string;
  patchSha256: string;
  file: string;
}

/** What is kept of a deleted pack's patch, so that its code is still recognised in a backup or a bundle. */
export interface DeletedPackPatch extends Omit<PackPatch, 'patchSha256' | 'file'> {
  /** The hashes of some lines that the patch added. */
  fingerprint: string[];
}

export interface Shipped {
  manifest: Manifest;
  history: History;
  payloadFile: string;
}

export interface Catalog extends Shipped {
  pins: LocalPin[];
  /** Hashes that were found not to be those of their version on npm. */
  differing: string[];
  packs: PackPatch[];
  deletedPacks: DeletedPackPatch[];
}

export interface Support {
  by: 'tested' | 'checked-here';
  patchedSha256: string;
}

export function loadShipped(root: string): Shipped {
  const file = (name: string) => join(root, 'patches', name);
  const manifest = tryReadJson(file('MANIFEST.json')) as Manifest | undefined;
  const history = tryReadJson(file('HISTORY.json')) as History | undefined;
  if (manifest?.schema !== 1 || history?.schema !== 1) throw new Refusal({ code: 'patch-damaged' });
  return { manifest, history, payloadFile: file('payload.js') };
}

/** A patch's bytes, if they still have the hash that they were pinned with. */
export function readPatch(file: string, expectedSha256: string): Buffer {
  const bytes = orElse(() => readFileSync(file), null);
  if (!bytes || sha256(bytes) !== expectedSha256) throw new Refusal({ code: 'patch-damaged' });
  return bytes;
}

export const loadPayload = ({ manifest, payloadFile }: Shipped): Payload => ({
  revision: manifest.revision,
  bytes: readPatch(payloadFile, manifest.payloadSha256),
});

const hasPristineHash = (hash: string) => (entry: { pristineSha256: string }) =>
  entry.pristineSha256 === hash;

/** Whether the current payload was tested on these pristine bytes, or checked on this machine. */
export function supportFor({ manifest, pins }: Catalog, pristineSha256: string): Support | null {
  const build = manifest.builds.find(hasPristineHash(pristineSha256));
  if (build) return { by: 'tested', patchedSha256: build.patchedSha256 };
  const pin = pins
    .filter(hasPristineHash(pristineSha256))
    .find(({ revision }) => revision === manifest.revision);
  return pin ? { by: 'checked-here', patchedSha256: pin.patchedSha256 } : null;
}

/** The catalog as it would be once these bytes had passed the compatibility check. */
export function withPinFor(catalog: Catalog, pristine: Buffer): Catalog {
  const pristineSha256 = sha256(pristine);
  if (supportFor(catalog, pristineSha256)) return catalog;
  const patchedSha256 = sha256(appendBlock(pristine, loadPayload(catalog)));
  const pin = {
    version: '',
    revision: catalog.manifest.revision,
    pristineSha256,
    patchedSha256,
    release: false,
  };
  return { ...catalog, pins: [...catalog.pins, pin] };
}

export const knownPackPatches = ({ packs, deletedPacks }: Catalog): (PackPatch | DeletedPackPatch)[] => [
  ...packs,
  ...deletedPacks,
];

/** The packs that can be installed on these pristine bytes. */
export const packsFor = (catalog: Catalog, pristineSha256: string): PackPatch[] =>
  catalog.packs.filter(hasPristineHash(pristineSha256));

export const isPublished = ({ manifest, history, pins }: Catalog, pristineSha256: string): boolean =>
  [...manifest.builds, ...history.releases, ...pins.filter((pin) => pin.release === true)].some(
    hasPristineHash(pristineSha256),
  );

/** True only where it is known: the release of this version has other bytes. */
export function differsFromRelease(catalog: Catalog, version: string | null, hash: string): boolean {
  if (isPublished(catalog, hash)) return false;
  const { manifest, history, pins, differing } = catalog;
  const knownVersions = [
    ...[...manifest.builds, ...pins.filter((pin) => pin.release)].map((build) => build.version),
    ...history.releases.flatMap((release) => release.versions),
  ];
  return differing.includes(hash) || (version !== null && knownVersions.includes(version));
}

/** The versions known to have these pristine bytes. Several releases can share a bundle. */
export function versionsOf(catalog: Catalog, pristineSha256: string): string[] {
  const { manifest, history, pins } = catalog;
  const builds = [...manifest.builds, ...pins, ...knownPackPatches(catalog)];
  return [
    ...history.releases.filter(hasPristineHash(pristineSha256)).flatMap((release) => release.versions),
    ...builds.filter(hasPristineHash(pristineSha256)).map((build) => build.version),
  ];
}
