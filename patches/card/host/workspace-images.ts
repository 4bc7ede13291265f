// Reads an image from the agent's workspace, with OpenClaw's own loader and within its policy.
import type { FileSdk, ImageReader, PluginRuntime, WorkspaceImage } from '../contract/host-types';
import { fields, numeric } from '../contract/values';
import { mayAttachFiles, type Requester } from './file-policy';

const MB = 1024 * 1024;
/** Feishu's limits: the bytes of any image, and the pixels along a side for each type that it shows as it is. */
const MAX_BYTES = 10 * MB;
const MAX_SIDES: Record<string, number | undefined> = {
  'image/png': 12_000,
  'image/jpeg': 12_000,
  'image/webp': 12_000,
  'image/bmp': 12_000,
  'image/gif': 2000,
};

const files = () => process.getBuiltinModule('node:fs/promises');
const paths = () => process.getBuiltinModule('node:path');
const digestOf = (bytes: Uint8Array) =>
  process.getBuiltinModule('node:crypto').createHash('sha256').update(bytes).digest('hex');

/** The result, or nothing if the work fails. A file that is missing or refused is an everyday case. */
const attempt = async <T>(work: () => T | Promise<T>): Promise<T | undefined> => {
  try {
    return await work();
  } catch {
    return undefined;
  }
};

function isInside(folder: string, file: string): boolean {
  const way = paths().relative(folder, file);
  return way !== '' && !paths().isAbsolute(way) && way.split(paths().sep)[0] !== '..';
}

/** The ways to read an address: as it stands, less Markdown's escapes, and less a URL's. */
const SPELLINGS: ((address: string) => string)[] = [
  (address) => address,
  (address) => address.replace(/\\([!-/:-@[-`{-~])/g, '$1'),
  (address) =>
    /^file:/i.test(address)
      ? process.getBuiltinModule('node:url').fileURLToPath(address)
      : decodeURIComponent(address),
];

/** The real path of the file that an address names, if that lies in the workspace. */
async function locate(address: string, workspace: string): Promise<string | undefined> {
  const root = await files().realpath(workspace);
  const { homedir } = process.getBuiltinModule('node:os');
  for (const spell of SPELLINGS) {
    const real = await attempt(() => {
      const path = paths().resolve(workspace, spell(address).replace(/^~(?=[/\\])/, homedir));
      // Nothing outside is even looked up: on Windows that could connect to a share.
      return isInside(workspace, path) || isInside(root, path) ? files().realpath(path) : undefined;
    });
    if (real) return isInside(root, real) ? real : undefined;
  }
  return undefined;
}

/** The file's digest, if it is one on this machine that could be an image. */
async function digestOfFile(path: string): Promise<string | undefined> {
  if (!paths().isAbsolute(path) || /^[/\\]{2}/.test(path)) return undefined;
  const stats = await files().stat(path);
  return stats.isFile() && stats.size <= MAX_BYTES ? digestOf(await files().readFile(path)) : undefined;
}

export interface ImageSetting extends Requester {
  runtime: PluginRuntime;
  loadSdk(): Promise<Partial<FileSdk>>;
}

async function readImage(address: string, setting: ImageSetting): Promise<WorkspaceImage | undefined> {
  const { cfg, agentId } = setting.params;
  const { agent, media } = setting.runtime;
  const workspace = agent?.resolveAgentWorkspaceDir?.(cfg, agentId);
  const { loadWebMedia, detectMime, getImageMetadata } = media ?? {};
  if (!workspace || !loadWebMedia || !detectMime || !getImageMetadata) return undefined;
  const path = await locate(address, workspace);
  if (!path || !mayAttachFiles(setting, workspace, await setting.loadSdk())) return undefined;

  const maxMb =
    setting.account.config?.mediaMaxMb ?? numeric(fields(fields(cfg.agents).defaults).mediaMaxMb) ?? Infinity;
  // The loader checks the folder again, on the file that it has opened.
  const limits = { maxBytes: Math.floor(Math.min(MAX_BYTES, maxMb * MB)), localRoots: [workspace] };
  const { buffer } = await loadWebMedia(path, { ...limits, optimizeImages: false });
  const maxSide = MAX_SIDES[(await detectMime({ buffer })) ?? ''];
  const size = maxSide && (await getImageMetadata(buffer));
  if (!size || Math.max(size.width, size.height) > maxSide) return undefined;

  const digest = digestOf(buffer);
  // OpenClaw delivers a copy under another name, which it may have compressed.
  let compressed: Promise<string> | undefined;
  const isCopiedAt = async (other: string) => {
    const copy = await digestOfFile(other);
    if (copy === undefined || copy === digest) return copy === digest;
    compressed ??= loadWebMedia(path, limits).then((loaded) => digestOf(loaded.buffer));
    return copy === (await compressed);
  };
  return { bytes: buffer, isCopiedAt: async (other) => (await attempt(() => isCopiedAt(other))) ?? false };
}

export const imageReader =
  (setting: ImageSetting): ImageReader =>
  (address) =>
    attempt(() => readImage(address, setting));
