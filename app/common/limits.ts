// Sizes that more than one boundary enforces. docs/files.md lists them for users.
export const MIB = 2 ** 20;

/** Published bundles are about a quarter of a MiB. */
export const MAX_BUNDLE_BYTES = 16 * MIB;
export const MAX_ZIP_BYTES = 20 * MIB;
/** The largest request is a zip, in base64. */
export const MAX_REQUEST_BYTES = Math.ceil(MAX_ZIP_BYTES / 3) * 4 + MIB;
