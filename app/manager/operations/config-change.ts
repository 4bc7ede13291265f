// The steps of every change to OpenClaw's config: work it out in memory, have it validated, then write it.
import fs from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import JSON5 from 'json5';
import { dig, listFolder, orElse, readBounded, realPath } from '../../common/read';
import { ignore, saveFile, writeDurably } from '../../engine/durable';
import { CONFIG_LIMITS, readConfig, type Config } from '../../openclaw/config';
import { fileEditsOf, valueAfter, withValue, type Edit } from '../../openclaw/config-edit';
import { managedBy, writeObstacle, type WriteObstacle } from '../../openclaw/config-guards';
import { validateConfig } from '../../openclaw/config-validate';
import { readGatewayLock } from '../../openclaw/gateway-lock';
import { readHost, type Host } from '../../openclaw/host';
import { findLauncher, type Launcher } from '../../openclaw/launcher';
import { isAtLeast } from '../../openclaw/restart';
import { environmentOf } from '../../openclaw/restart-mode';
import { advise, Failure } from '../advice';
import { editByHand } from '../advice/config-edits';
import type { FoundBot } from '../discovery/bots';
import type { FileChange } from '../stores/fixes';
import { mayCopy } from './fix-ownership';
import { stopIfCancelled, type OperationContext } from './context';

const SCRATCH_FOLDER = 'config-check';
/** A config holds secrets. */
const PRIVATE = 0o600;

/** One edit to one bot's config, as that was read when the change began. */
export class ConfigChange {
  /** The config as it will be. */
  draft: Config;
  /** Whether a running gateway would miss the change. Known once it is validated. */
  needsRestart = false;

  private constructor(
    private readonly context: OperationContext,
    private readonly bot: FoundBot,
    private readonly host: Host,
    readonly original: Config,
    private readonly edit: Edit,
    private readonly editor: typeof import('../../openclaw/config-text'),
  ) {
    this.draft = original;
  }

  static async begin(context: OperationContext, bot: FoundBot, edit: Edit): Promise<ConfigChange> {
    const host = bot.host && (await readHost(bot.host, context.platform));
    if (!host?.config) throw new Failure(advise('no-such-fix'));
    if (host.config.error) throw new Failure(advise('broken-config', host.config.error));
    const editor = await import('../../openclaw/config-text');
    return new ConfigChange(context, bot, host, host.config, edit, editor);
  }

  /** The files that differ in the draft. */
  get files(): Required<FileChange>[] {
    return [...this.original.contents].flatMap(([path, before]) => {
      const after = this.draft.contents.get(path) ?? before;
      return after.equals(before) ? [] : { path, before, after };
    });
  }

  replaceFile(path: string, bytes: Buffer): void {
    const contents = new Map(this.draft.contents).set(path, bytes);
    this.draft = readConfig(this.original.path, this.host.includeRoots, contents);
  }

  /** Makes the edit in the draft, and reads that back to prove that no other value has changed. */
  applyEdit(): void {
    const { draft, edit } = this;
    const expected = withValue(draft.value, edit.path, valueAfter(draft.value, edit));
    for (const { file, edit: inFile } of fileEditsOf(draft, edit)) {
      const bytes = this.draft.contents.get(file);
      const edited = bytes && orElse(() => this.editor.editFile(bytes, inFile), null);
      if (edited) this.replaceFile(file, edited);
    }
    if (!isDeepStrictEqual(this.draft.value, expected)) throw this.refusal('shared');
  }

  /**
   * A running gateway applies a write at once, so OpenClaw must pass the draft first. Faults that the config had
   * already do not count, or one with two faults could never be mended.
   */
  async validate(): Promise<void> {
    const { platform } = this.context;
    this.refuseObstacles();
    const roots = this.bot.plugins.map(({ root }) => root);
    const launcher = await findLauncher(platform, this.host, roots);
    if (!launcher) throw new Failure(advise('no-openclaw'));
    // A gateway that is not a service has its variables nowhere but in its process.
    const gateway = platform.os === 'linux' ? readGatewayLock(this.host.path) : undefined;
    const manager = gateway && managedBy(await environmentOf(launcher, gateway.pid));
    if (manager) throw this.refusal(manager);

    const issues = await this.issuesOf(launcher, this.draft);
    const known = issues.length > 0 ? await this.issuesOf(launcher, this.original) : [];
    const added = issues.filter((issue) => !known.includes(issue));
    if (added.length > 0) throw new Failure(advise('config-invalid'), { report: added.join('\n') });
    this.needsRestart = !this.isReloadedBy(launcher);
  }

  /** Writes through links, and only while every file of the config is as it was read. */
  async write(): Promise<void> {
    this.context.beginStep('apply-fix');
    const expected = new Map(this.original.contents);
    const isUnchanged = ([path, bytes]: [string, Buffer]) =>
      orElse(() => readBounded(path, CONFIG_LIMITS.bytes).equals(bytes), false);
    for (const { path, after } of this.files) {
      const target = realPath(path);
      const requireUnchanged = () => {
        if (![...expected].every(isUnchanged) || realPath(path) !== target)
          throw new Failure(advise('config-changed'));
        this.refuseObstacles();
      };
      requireUnchanged();
      await replaceContent(target, after, requireUnchanged);
      expected.set(path, after);
    }
  }

  private refusal(obstacle: WriteObstacle): Failure {
    const byHand = editByHand(this.original, this.edit, this.editor.lineOfEdit);
    return new Failure(advise('config-not-ours', { obstacle, byHand }));
  }

  private refuseObstacles(): void {
    for (const { path } of this.files) {
      const obstacle = writeObstacle(this.host, this.original, path);
      if (obstacle) throw this.refusal(obstacle);
    }
    // The scratch copy holds the content of every file.
    if (![...this.original.files, ...this.draft.files].every((path) => mayCopy(this.bot, path)))
      throw this.refusal('other-account');
  }

  /** The scratch copy has its includes resolved, since their paths would not hold in another folder. */
  private async issuesOf(launcher: Launcher, { value }: Config): Promise<string[]> {
    const folder = join(this.bot.dataDir, SCRATCH_FOLDER);
    const path = join(folder, 'openclaw.json');
    const clear = () => fs.rm(folder, { recursive: true, force: true });
    await clear();
    try {
      await saveFile(path, JSON5.stringify(value, null, 2), PRIVATE);
      const validation = await validateConfig(launcher, this.host.path, path, this.context.cancelled);
      stopIfCancelled(this.context);
      if ('issues' in validation) return validation.issues;
      throw new Failure(advise('config-unchecked'), { report: validation.failure });
    } finally {
      await clear().catch(ignore);
    }
  }

  private isReloadedBy({ version }: Launcher): boolean {
    const mode = dig(this.original.value, 'gateway', 'reload', 'mode');
    // The older mode `hot` skips what would take a restart, as a change to the plugins does.
    if (mode === 'off' || (mode === 'hot' && this.edit.path[0] === 'plugins')) return false;
    // Earlier versions watch no included file.
    return isAtLeast(version, '2026.9') || this.files.some(({ path }) => path === this.original.path);
  }
}

/** Its temp file holds the config's secrets, so one that a killed write has left is deleted. */
async function replaceContent(path: string, bytes: Buffer, beforeRename: () => void): Promise<void> {
  const tempPrefix = `.${basename(path)}.feishu-patch-`;
  for (const name of listFolder(dirname(path)))
    if (name.startsWith(tempPrefix)) await fs.rm(join(dirname(path), name), { force: true });
  await writeDurably(path, bytes, { like: await fs.stat(path), tempPrefix, beforeRename });
}
