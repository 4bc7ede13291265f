// Which of several copies OpenClaw loads.
import { join } from 'node:path';
import { digList, digText, isFile, realPath } from '../common/read';
import type { Copy } from './copies';
import type { Host } from './host';
import { findLauncher, runOpenClaw } from './launcher';
import type { Platform } from './platform';

const ASK_TIMEOUT_MS = 30_000;

/** Never `plugins inspect`, which installs a plugin that it misses. */
async function askOpenClaw(host: Host, copies: Copy[], platform: Platform): Promise<Copy | undefined> {
  const launcher = await findLauncher(
    platform,
    host,
    copies.map((copy) => copy.root),
  );
  if (!launcher) return undefined;
  const { json } = await runOpenClaw(launcher, ['plugins', 'list', '--json'], ASK_TIMEOUT_MS);
  const rows = digList(json, 'plugins').filter((row) => digText(row, 'id') === 'feishu');
  const roots = rows.flatMap((row) => digText(row, 'rootDir') ?? []).map(realPath);
  const named = copies.filter((copy) => roots.includes(copy.root));
  return named.length === 1 ? named[0] : undefined;
}

/** The copies that may be the active one: exactly one, unless OpenClaw cannot be asked. `copies` is in order of preference. */
export async function findActive(host: Host, copies: Copy[], platform: Platform): Promise<Copy[]> {
  const eligible = host.superseded
    ? []
    : copies.filter((copy) => !copy.retired && copy.pluginId === 'feishu');
  const [best] = eligible;
  if (!best || eligible.length === 1 || best.kind === 'load-path') return eligible.slice(0, 1);

  const tied = eligible.filter((copy) => copy.kind === best.kind);
  // The record in OpenClaw's database outranks every kind but a load path, and may name any of them.
  const hasDatabase = isFile(join(host.path, 'state', 'openclaw.sqlite'));
  if (tied.length === 1 && !hasDatabase) return tied;
  const named = await askOpenClaw(host, eligible, platform);
  if (named) return [named];
  return hasDatabase ? eligible : tied;
}
