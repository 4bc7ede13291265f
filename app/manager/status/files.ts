// The preview of what an install would change in a copy, and the list of its backups.
import { basename } from 'node:path';
import { kindOf, listBackups } from '../../engine/backups';
import { isPublished, versionsOf, withPinFor, type Catalog } from '../../engine/catalog';
import type { Bundle } from '../../engine/classify';
import { sha256 } from '../../engine/hash';
import { planInstall, recoverUnedited, requireBase } from '../../engine/plan';
import { Failure } from '../advice';
import type { Backup, BundlePart, Preview, RequestOf } from '../api';
import type { Context } from '../context';
import { openCopy, type FoundCopy } from '../discovery/bots';
import { partsOf } from './bundle-parts';
import { defaultPatchOf } from './default-patch';
import { readFacts } from './facts';
import { adviseOnDamage } from './findings';
import { NO_PROBE } from './gateway';

/** A larger edit, such as a change of every line's ending, gets only the advice on a damaged bundle. */
const MAX_EDITED_LINES = 2_000;

/** A damaged bundle gets advice on its damage, and is not sent to the compatibility check. */
export async function refuseIfDamaged(context: Context, copy: FoundCopy): Promise<void> {
  const advice = adviseOnDamage(context, copy, await readFacts(context, copy, NO_PROBE));
  if (advice) throw new Failure(advice);
}

function headingOf({ bundle, version }: FoundCopy, before: string, after: string): string {
  const lines = [
    `For the Feishu plugin ${version ?? ''} of OpenClaw. It applies to this one file:`,
    `  ${bundle}`,
    `SHA-256 before: ${before}`,
    `SHA-256 after:  ${after}`,
    "To apply it by hand, in that file's folder: patch -p0 < feishu-card.patch",
  ];
  return lines.map((line) => `# ${line.replace(/\p{Cc}/gu, '')}\n`).join('');
}

/** A file on one side of the diff. */
interface Side {
  bytes: Buffer;
  parts: BundlePart[];
}

const sideOf = (bytes: Buffer, catalog: Catalog): Side => ({ bytes, parts: partsOf(bytes, catalog) });

/** Null unless our patch was edited, in a way that can be shown. */
async function editOf(bundle: Bundle, catalog: Catalog): Promise<[Side, Side] | null> {
  const unedited = bundle.patch ? null : recoverUnedited(bundle, catalog);
  const { differsByAtMost } = await import('../../engine/unified-diff');
  if (!unedited || !differsByAtMost(MAX_EDITED_LINES, unedited, bundle.bytes)) return null;
  return [sideOf(unedited, catalog), { bytes: bundle.bytes, parts: [{ firstLine: 1, kind: 'edit' }] }];
}

async function sidesOf(
  context: Context,
  copy: FoundCopy,
  { patchId, installed }: RequestOf<'preview'>,
): Promise<[Side, Side]> {
  const { catalog, bundle } = openCopy(context, copy);
  const edit = installed && (await editOf(bundle, catalog));
  if (edit) return edit;
  await refuseIfDamaged(context, copy);
  const current = sideOf(bundle.bytes, catalog);
  if (installed) return [sideOf(await requireBase(bundle, catalog), catalog), current];

  // An install checks a published release by itself, and then writes just this.
  const asChecked = isPublished(catalog, bundle.baseSha256)
    ? withPinFor(catalog, await requireBase(bundle, catalog))
    : catalog;
  const planned = await planInstall(bundle, asChecked, patchId ?? defaultPatchOf(copy, bundle, catalog));
  return [current, planned ? sideOf(planned, catalog) : current];
}

export async function preview(
  context: Context,
  copy: FoundCopy,
  request: RequestOf<'preview'>,
): Promise<Preview> {
  const [from, to] = await sidesOf(context, copy, request);
  const { diffBytes } = await import('../../engine/unified-diff');
  const { text, added, removed } = diffBytes(basename(copy.bundle), from.bytes, to.bytes);
  const [before, after] = [sha256(from.bytes), sha256(to.bytes)];
  const parts = { before: from.parts, after: to.parts };
  return { diff: text, heading: headingOf(copy, before, after), added, removed, before, after, parts };
}

export function backupsOf(context: Context, copy: FoundCopy): Promise<Backup[]> {
  const catalog = context.catalog(copy.bot.dataDir);
  return Promise.all(
    listBackups(copy.bundle, catalog).map(async (backup) => {
      const { name, at, bytes, sha256 } = backup;
      const versions = versionsOf(catalog, backup.baseSha256);
      const version = versions.find((known) => known === copy.version) ?? versions[0] ?? null;
      return { name, at, size: bytes.length, sha256, kind: await kindOf(backup, catalog), version };
    }),
  );
}
