// The preview of what an install would change in a copy, and the list of its backups.
import { basename } from 'node:path';
import { kindOf, listBackups } from '../../engine/backups';
import { isPublished, versionsOf, withPinFor } from '../../engine/catalog';
import { sha256 } from '../../engine/hash';
import { planInstall, requireBase } from '../../engine/plan';
import { Failure } from '../advice';
import type { Backup, Preview, RequestOf } from '../api';
import type { Context } from '../context';
import { openCopy, type FoundCopy } from '../discovery/bots';
import { defaultPatchOf } from './default-patch';
import { readFacts } from './facts';
import { adviseOnDamage } from './findings';
import { NO_PROBE } from './gateway';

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

export async function preview(
  context: Context,
  copy: FoundCopy,
  { patchId, installed }: RequestOf<'preview'>,
): Promise<Preview> {
  await refuseIfDamaged(context, copy);
  const { catalog, bundle } = openCopy(context, copy);
  async function planned(): Promise<Buffer> {
    // An install checks a published release by itself, and then writes just this.
    const asChecked = isPublished(catalog, bundle.baseSha256)
      ? withPinFor(catalog, await requireBase(bundle, catalog))
      : catalog;
    return (
      (await planInstall(bundle, asChecked, patchId ?? defaultPatchOf(copy, bundle, catalog))) ?? bundle.bytes
    );
  }
  const [from, to] = installed
    ? [await requireBase(bundle, catalog), bundle.bytes]
    : [bundle.bytes, await planned()];
  const { diffBytes } = await import('../../engine/unified-diff');
  const { text, added, removed } = diffBytes(basename(copy.bundle), from, to);
  const [before, after] = [sha256(from), sha256(to)];
  return { diff: text, heading: headingOf(copy, before, after), added, removed, before, after };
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
