// Notices changes by polling. File events do not cross into WSL or Docker, and a watch dies with the folder
// that an update replaces.
import { basename, dirname, join } from 'node:path';
import { PATCH_REPORT_FILE } from '../../../patches/card/contract/patch-report';
import { USAGE_FILE } from '../../../patches/card/contract/usage';
import { statOf } from '../../common/read';
import { isListening } from '../../openclaw/health';
import type { Context } from '../context';
import { APP_FOLDERS } from '../stores/app-data';
import { FEISHU_TESTS } from '../stores/feishu-tests';
import { PINS, PREFERENCES, SETTINGS, STATE } from '../stores/formats';
import { OPERATION_FOLDER, runningOperationId } from '../stores/operation';
import type { FoundBot } from './bots';
import type { Found } from './search';

const FILES_EVERY_MS = 1_000;
const PORTS_EVERY = 5;

/** A file or a port, and the bot that a change to it concerns. With no bot, it calls for a new search. */
type Watched<Thing> = [thing: Thing, botId?: string];

const filesOf = ({ host, dataDir, copies }: FoundBot): string[] => [
  ...(host?.config?.files ?? []),
  ...(host?.config?.error ? [host.config.error.file] : []),
  ...[
    PATCH_REPORT_FILE,
    USAGE_FILE,
    STATE.file,
    FEISHU_TESTS.file,
    PINS.file,
    SETTINGS.file,
    OPERATION_FOLDER,
  ].map((name) => join(dataDir, name)),
  ...copies.flatMap(({ bundle, pluginRoot }) => [bundle, dirname(bundle), pluginRoot]),
];

const pathsOf = ({ appData }: Context, { bots, searched }: Found): Watched<string>[] => [
  ...[
    ...[PREFERENCES.file, APP_FOLDERS.packs].map((name) => join(appData, name)),
    ...searched.flatMap(({ path }) => [join(path, 'npm', 'projects'), join(path, 'extensions')]),
  ].map((path): Watched<string> => [path]),
  ...bots.flatMap((bot) => filesOf(bot).map((path): Watched<string> => [path, bot.id])),
];

function stampOf(path: string): string {
  const stats = statOf(path);
  if (!stats) return '';
  // No file changes when the process that runs an operation is killed.
  const running = basename(path) === OPERATION_FOLDER ? runningOperationId(dirname(path)) : '';
  return `${stats.ino} ${stats.size} ${stats.ctimeMs} ${running}`;
}

export class Watcher {
  private paths: Watched<string>[] = [];
  private ports: Watched<number>[] = [];
  private readonly stamps = new Map<string | number, string>();
  private watchers = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly context: Context) {}

  /** Follows what a search has found. */
  follow(found: Found): void {
    this.paths = pathsOf(this.context, found);
    this.ports = found.bots.flatMap(({ id, host, plugins }): Watched<number>[] =>
      host && plugins.length > 0 ? [[host.endpoint.port, id]] : [],
    );
    if (this.watchers > 0) this.stampNewPaths();
  }

  start(): () => void {
    if (this.watchers++ === 0) {
      this.stampNewPaths();
      let ticks = 0;
      this.timer = setInterval(() => void this.poll(ticks++ % PORTS_EVERY === 0), FILES_EVERY_MS).unref();
    }
    let isStopped = false;
    return () => {
      if (!isStopped && --this.watchers === 0) clearInterval(this.timer);
      isStopped = true;
    };
  }

  private stampNewPaths(): void {
    for (const [path] of this.paths) if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  }

  private async poll(includePorts: boolean): Promise<void> {
    const ports = await Promise.all(
      (includePorts ? this.ports : []).map(async ([key, botId]) => ({
        key,
        botId,
        stamp: String(await isListening(key, FILES_EVERY_MS)),
      })),
    );
    const now = [...this.paths.map(([key, botId]) => ({ key, botId, stamp: stampOf(key) })), ...ports];
    const changed = now.filter(({ key, stamp }) => (this.stamps.get(key) ?? stamp) !== stamp);
    for (const { key, stamp } of now) this.stamps.set(key, stamp);
    if (changed.length === 0) return;
    const bots = [...new Set(changed.map(({ botId }) => botId))];
    this.context.emit({ type: 'changed', ...(bots.every((id) => id !== undefined) && { bots }) });
  }
}
