// The shapes of the files in patches/. They ship with the app, so they are trusted as typed.

export interface PinnedBuild {
  version: string;
  /** Relative to the plugin's root. For people only: a bundle is known by its hash. */
  bundle: string;
  pristineSha256: string;
  patchedSha256: string;
}

export interface Manifest {
  schema: 1;
  revision: number;
  payloadSha256: string;
  builds: PinnedBuild[];
}

/** A plugin release for which the shell installer or its predecessor published hashes. */
export interface PublishedRelease {
  /** Several, where releases share a bundle. */
  versions: string[];
  pristineSha256: string;
  patchedSha256: string[];
}

export interface History {
  schema: 1;
  source: string;
  /** It kept each original in `<home>/<backupPrefix><time>/<backupFile>`, and none beside the bundle. */
  forerunner: { source: string; backupPrefix: string; backupFile: string };
  releases: PublishedRelease[];
}
