// Reads a patch pack's files from a folder or a zip. Nothing is ever unpacked to disk.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import yauzl from 'yauzl';
import { MAX_ZIP_BYTES } from '../common/limits';
import { errorMessage, listFolder, MIB, orElse, readBounded } from '../common/read';
import { Refusal } from './refusal';

const MAX_UNPACKED_BYTES = 100 * MIB;
const MAX_FILE_BYTES = 4 * MIB;
const MAX_ENTRIES = 5_000;

export interface PackFiles {
  /** Where a MANIFEST.json may be: paths with forward slashes. */
  candidates: string[];
  /** Null if there is no such file. */
  read(path: string): Promise<Buffer | null>;
}

export const badPack = (detail: string): Refusal => new Refusal({ code: 'bad-pack', detail });

export function openFolder(root: string): PackFiles {
  const tops = [
    '',
    ...listFolder(root)
      .slice(0, MAX_ENTRIES)
      .map((name) => `${name}/`),
  ];
  const stat = (...parts: string[]) => orElse(() => lstatSync(join(root, ...parts)), null);
  return {
    candidates: tops
      .flatMap((top) => [`${top}MANIFEST.json`, `${top}patches/MANIFEST.json`])
      .filter((path) => stat(path)),
    read(path) {
      const parts = path.split('/');
      if (parts.some((_, index) => stat(...parts.slice(0, index + 1))?.isSymbolicLink())) {
        throw badPack(`${path} is a link, or is reached through one`);
      }
      try {
        return Promise.resolve(stat(path) && readBounded(join(root, path), MAX_FILE_BYTES));
      } catch (error) {
        throw badPack(`${path} cannot be read: ${errorMessage(error)}`);
      }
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
      if (isLink(entry)) return reject(new Error(`${entry.fileName} is a link`));
      if (total > MAX_UNPACKED_BYTES)
        return reject(new Error(`it unpacks to more than ${MAX_UNPACKED_BYTES / MIB} MiB`));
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
    throw badPack(`the zip cannot be used: ${errorMessage(error)}`);
  };
  if (bytes.length > MAX_ZIP_BYTES) refuse(`it is larger than ${MAX_ZIP_BYTES / MIB} MiB`);
  const open = promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer);
  const zip = await open(bytes, { lazyEntries: true }).catch(refuse);
  if (zip.entryCount > MAX_ENTRIES) refuse(`it has more than ${MAX_ENTRIES} entries`);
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
      if (entry.uncompressedSize > MAX_FILE_BYTES)
        refuse(`${path} is larger than ${MAX_FILE_BYTES / MIB} MiB`);
      return unpack(entry).catch(refuse);
    },
  };
}
