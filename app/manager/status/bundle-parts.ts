// Whose code each line of a bundle is. In our payload, the bundler's comment above each module names its source file.
import { posix } from 'node:path';
import { splitAtMarker, type Block } from '../../engine/block';
import { knownPackPatches, type Catalog } from '../../engine/catalog';
import { classify } from '../../engine/classify';
import type { BundlePart } from '../api';

type Source = Omit<BundlePart, 'firstLine'>;

const MODULE_COMMENT = /^ {2}\/\/ (\S+\.[cm]?[jt]s(?:on)?|left-out:\S+)$/;
const LIBRARY_PATH = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/;
const LICENCE_HEADING = /^\/\/ (\S+) (\d\S*) \((.+)\)$/;
const END_OF_CODE = '})();';
/** The folder of the card's entry. It also stands for the marker and the bundler's own lines. */
const ENTRY: Source = { kind: 'card', name: 'card' };

function sourceOf(path: string, notices: string[]): Source {
  const name = LIBRARY_PATH.exec(path)?.[1];
  if (!name) return path.startsWith('left-out:') ? ENTRY : { kind: 'card', name: posix.dirname(path) };
  const heading = notices.map((line) => LICENCE_HEADING.exec(line)).find((found) => found?.[1] === name);
  return { kind: 'library', name, version: heading?.[2], licence: heading?.[3] };
}

function partsOfBlock({ pristine, payload }: Block): BundlePart[] {
  const pristineLines = pristine.toString('latin1').split('\n');
  const markerLine = pristineLines.length + 1;
  const lines = payload.toString().split('\n');
  const codeLength = lines.lastIndexOf(END_OF_CODE) + 1 || lines.length;
  const notices = lines.slice(codeLength);

  const parts: BundlePart[] = [
    { firstLine: 1, kind: 'plugin' },
    // After a final line break, the block starts with an empty line.
    { firstLine: pristineLines.at(-1) === '' ? markerLine - 1 : markerLine, ...ENTRY },
  ];
  for (const [index, line] of lines.slice(0, codeLength).entries()) {
    const path = MODULE_COMMENT.exec(line)?.[1];
    const source = path && sourceOf(path, notices);
    if (source && source.name !== parts.at(-1)?.name)
      parts.push({ firstLine: markerLine + 1 + index, ...source });
  }
  if (notices.some(Boolean)) parts.push({ firstLine: markerLine + 1 + codeLength, kind: 'licences' });
  return parts;
}

/** Another's patch can be anywhere in the file, so all of that file counts as the patch's. */
export function partsOf(bytes: Buffer, catalog: Catalog): BundlePart[] {
  const { patch, sha256 } = classify(bytes, catalog);
  // First, so that a pack which imitates our marker is not described as the card.
  const pack = knownPackPatches(catalog).find(({ patchedSha256 }) => patchedSha256 === sha256);
  if (pack) return [{ firstLine: 1, kind: 'pack', name: pack.packName }];
  const block = patch?.by === 'us' && splitAtMarker(bytes);
  return block ? partsOfBlock(block) : [{ firstLine: 1, kind: patch ? 'shell-installer' : 'plugin' }];
}
