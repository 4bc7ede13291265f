// Reads a patch pack's files from a folder or a zip. Nothing is ever unpacked to disk.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import yauzl from 'yauzl';
import { MAX_ZIP_BYTES } from '../common/limits';
import { errorCode, errorMessage, listFolder, MIB, orElse, readBounded } from '../common/read';
import { badPack, Refusal } from './refusal';

const MAX_UNPACKED_BYTES = 100 * MIB;
const MAX_FILE_BYTES = 4 * MIB;
const MAX_ENTRIES = 5_000;

export interface PackFiles {
  /** Where a MANIFEST.json may be: paths with forward slashes. */
  candidates: string[];
  /** Null if there is no such file. */
  read(path: string): Promise<Buffer | null>;
}

/** `file` is what a refusal calls it. */
function readOrRefuse(path: string, maxBytes: number, file = path): Buffer {
  try {
    return readBounded(path, maxBytes);
  } catch (error) {
    const systemCode = errorCode(error);
    if (systemCode === 'EFBIG') throw badPack({ kind: 'too-large', file, maxBytes });
    throw badPack({ kind: 'unreadable', file, systemCode }, errorMessage(error));
  }
}

export const readZip = (path: string): Buffer => readOrRefuse(path, MAX_ZIP_BYTES);

export function openFolder(root: string): PackFiles {
  const prefixes = [
    '',
    ...listFolder(root)
      .slice(0, MAX_ENTRIES)
      .map((name) => `${name}/`),
  ];
  const stat = (...parts: string[]) => orElse(() => lstatSync(join(root, ...parts)), null);
  return {
    candidates: prefixes
      .flatMap((top) => [`${top}MANIFEST.json`, `${top}patches/MANIFEST.json`])
      .filter((path) => stat(path)),
    read(path) {
      const parts = path.split('/');
      if (parts.some((_, index) => stat(...parts.slice(0, index + 1))?.isSymbolicLink()))
        throw badPack({ kind: 'link', file: path });
      return Promise.resolve(stat(path) && readOrRefuse(join(root, path), MAX_FILE_BYTES, path));
    },
  };
}

const isLink = (entry: yauzl.Entry) => ((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000;

function listEntries(zip: yauzl.ZipFile): Promise<Map<string, yauzl.Entry>> {
  return new Promise((resolve, reject) => {
    const entries = new Map<string, yauzl.Entry>();
    let total = 0;
    zip.on('entry', (entry: yauzl.Entry) => {
      total += entry.uncompressedSize;
      if (isLink(entry)) return reject(badPack({ kind: 'link', file: entry.fileName }));
      if (total > MAX_UNPACKED_BYTES)
        return reject(badPack({ kind: 'zip-unpacks-too-large', maxBytes: MAX_UNPACKED_BYTES }));
      entries.set(entry.fileName, entry);
      zip.readEntry();
    });
    zip.on('end', () => resolve(entries)).on('error', reject);
    zip.readEntry();
  });
}

/** yauzl itself refuses names that are absolute or climb out, and entries larger than they claim to be. */
export async function openZip(bytes: Buffer): Promise<PackFiles> {
  const refuse = (error: unknown): never => {
    if (error instanceof Refusal) throw error;
    const [, file] = /^(?:absolute|invalid relative) path: (.*)/s.exec(errorMessage(error)) ?? [];
    throw file ? badPack({ kind: 'outside', file }) : badPack({ kind: 'zip-damaged' }, errorMessage(error));
  };
  if (bytes.length > MAX_ZIP_BYTES) throw badPack({ kind: 'zip-too-large', maxBytes: MAX_ZIP_BYTES });
  const open = promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer);
  const zip = await open(bytes, { lazyEntries: true }).catch(refuse);
  if (zip.entryCount > MAX_ENTRIES) throw badPack({ kind: 'zip-too-many-entries', max: MAX_ENTRIES });
  const entries = await listEntries(zip).catch(refuse);

  const unpack = (entry: yauzl.Entry) =>
    new Promise<Buffer>((resolve, reject) => {
      zip.openReadStream(entry, (error, stream) => {
        if (error) return reject(error);
        const chunks: Buffer[] = [];
        stream.on('data', (chunk: Buffer) => chunks.push(chunk));
        stream.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
      });
    });
  return {
    candidates: [...entries.keys()].filter((name) => /^([^/]+\/)?(patches\/)?MANIFEST\.json$/.test(name)),
    async read(path) {
      const entry = entries.get(path);
      if (!entry) return null;
      if (entry.isEncrypted()) throw badPack({ kind: 'zip-encrypted' });
      if (entry.uncompressedSize > MAX_FILE_BYTES)
        throw badPack({ kind: 'too-large', file: path, maxBytes: MAX_FILE_BYTES });
      return unpack(entry).catch(refuse);
    },
  };
}
