// The fix that has OpenClaw install its Feishu plugin again. It has a backup, but no undo.
import { MAX_BUNDLE_BYTES } from '../../common/limits';
import { isFile, orElse, readBounded } from '../../common/read';
import { findLauncher, runOpenClaw } from '../../openclaw/launcher';
import { advise, Failure } from '../advice';
import { reinstallArguments } from '../advice/remedies';
import type { Fix } from '../api';
import { copyInUse, type FoundBot } from '../discovery/bots';
import { beginFix, eraseFix, type FixRecord } from '../stores/fixes';
import { mayCopy } from './fix-ownership';
import type { OperationContext } from './context';

/** A download of the plugin, on a slow line. */
const TIMEOUT_MS = 600_000;
const REPORT_CHARS = 1_500;

const read = (path: string) => readBounded(path, MAX_BUNDLE_BYTES);

export async function reinstallPlugin(
  context: OperationContext,
  bot: FoundBot,
  label: Fix['label'],
  version: string | null,
): Promise<FixRecord> {
  const roots = bot.plugins.map(({ root }) => root);
  const launcher = await findLauncher(context.platform, bot.host, roots);
  if (!launcher) throw new Failure(advise('no-openclaw'));
  const backups = [...(bot.host?.config?.files ?? []), copyInUse(context, bot)?.bundle ?? '']
    .filter((path) => isFile(path) && mayCopy(bot, path))
    .flatMap((path) => orElse(() => ({ path, before: read(path) }), []));
  const record = await beginFix(bot.dataDir, { label, undo: null }, backups);

  context.beginStep('apply-fix');
  const args = reinstallArguments(version);
  const { exitCode, timedOut, stdout, stderr } = await runOpenClaw(launcher, args, TIMEOUT_MS);
  if (exitCode === 0) return record;
  if (backups.every(({ path, before }) => orElse(() => read(path).equals(before), false)))
    await eraseFix(bot.dataDir, record.name);
  const said = timedOut ? 'It did not end in time.' : (stderr.trim() || stdout.trim()).slice(-REPORT_CHARS);
  throw new Failure(advise('fix-refused'), { report: `openclaw ${args.join(' ')}\n${said}` });
}
