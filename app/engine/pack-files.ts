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

const inMib = (bytes: number) => `${bytes / MIB} MiB`;

const badZip = (en: string, zh: string, detail?: string) =>
  badPack(`the zip cannot be used: ${en}`, `zip 文件${zh}`, detail);

/** `lead` goes before the system's own message, in English. */
function readOrRefuse(path: string, maxBytes: number, lead: string, name: string): Buffer {
  try {
    return readBounded(path, maxBytes);
  } catch (error) {
    const [code, detail] = [errorCode(error), errorMessage(error)];
    const why = code === 'EFBIG' ? `超过 ${inMib(maxBytes)}` : `无法读取（${code}）`;
    throw badPack(lead + detail, `${name} ${why}`, detail);
  }
}

export const readZip = (path: string): Buffer => readOrRefuse(path, MAX_ZIP_BYTES, '', path);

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
        throw badPack(`${path} is a link, or is reached through one`, `${path} 是链接，或位于链接之下`);
      }
      return Promise.resolve(
        stat(path) && readOrRefuse(join(root, path), MAX_FILE_BYTES, `${path} cannot be read: `, path),
      );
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
      if (isLink(entry))
        return reject(badZip(`${entry.fileName} is a link`, `中的 ${entry.fileName} 是链接`));
      if (total > MAX_UNPACKED_BYTES)
        return reject(
          badZip(
            `it unpacks to more than ${inMib(MAX_UNPACKED_BYTES)}`,
            `解压后超过 ${inMib(MAX_UNPACKED_BYTES)}`,
          ),
        );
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
    const detail = errorMessage(error);
    throw error instanceof Refusal ? error : badZip(detail, '已损坏，或含有不允许的路径', detail);
  };
  if (bytes.length > MAX_ZIP_BYTES)
    throw badZip(`it is larger than ${inMib(MAX_ZIP_BYTES)}`, `超过 ${inMib(MAX_ZIP_BYTES)}`);
  const open = promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer);
  const zip = await open(bytes, { lazyEntries: true }).catch(refuse);
  if (zip.entryCount > MAX_ENTRIES)
    throw badZip(`it has more than ${MAX_ENTRIES} entries`, `中的条目超过 ${MAX_ENTRIES} 个`);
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
        throw badZip(
          `${path} is larger than ${inMib(MAX_FILE_BYTES)}`,
          `中的 ${path} 超过 ${inMib(MAX_FILE_BYTES)}`,
        );
      return unpack(entry).catch(refuse);
    },
  };
}
