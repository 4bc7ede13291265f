// Notices changes by polling. File events do not cross a container's mounts, and a watch dies with the folder
// that an update replaces.
import { dirname, join } from 'node:path';
import { PATCH_REPORT_FILE } from '../../../patches/card/contract/patch-report';
import { APP_USAGE_FILE, USAGE_FILE } from '../../../patches/card/contract/usage';
import { statOf } from '../../common/read';
import { isBundleLocked } from '../../engine/rewrite';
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

interface Watched<Stamp> {
  key: string;
  /** Differs from the last time if there has been a change. */
  stamp: () => Stamp;
  /** The bot that a change concerns. With no bot, it calls for a new search. */
  botId?: string;
}

const filesOf = ({ host, dataDir, copies }: FoundBot): string[] => [
  ...(host?.config?.files ?? []),
  ...(host?.config?.error ? [host.config.error.file] : []),
  ...[
    PATCH_REPORT_FILE,
    USAGE_FILE,
    APP_USAGE_FILE,
    STATE.file,
    FEISHU_TESTS.file,
    PINS.file,
    SETTINGS.file,
    OPERATION_FOLDER,
  ].map((name) => join(dataDir, name)),
  ...copies.flatMap(({ bundle, pluginRoot }) => [bundle, dirname(bundle), pluginRoot]),
];

const watchFile = (path: string, botId?: string): Watched<string> => ({
  key: path,
  botId,
  stamp() {
    const stats = statOf(path);
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
  },
});

/** No file changes when the process that holds a lock is killed. */
const watchLocks = ({ id, dataDir, copies }: FoundBot): Watched<string> => ({
  key: `locks of ${id}`,
  botId: id,
  stamp: () => [runningOperationId(dataDir), ...copies.map(({ bundle }) => isBundleLocked(bundle))].join(),
});

const watchPort = (port: number, botId: string): Watched<Promise<string>> => ({
  key: `port ${port}`,
  botId,
  stamp: () => isListening(port, FILES_EVERY_MS).then(String),
});

const watchDisk = ({ appData }: Context, { bots, searched }: Found): Watched<string>[] => [
  ...[
    ...[PREFERENCES.file, APP_FOLDERS.packs].map((name) => join(appData, name)),
    ...searched.flatMap(({ path }) => [join(path, 'npm', 'projects'), join(path, 'extensions')]),
  ].map((path) => watchFile(path)),
  ...bots.flatMap((bot) => [...filesOf(bot).map((path) => watchFile(path, bot.id)), watchLocks(bot)]),
];

export class Watcher {
  private onDisk: Watched<string>[] = [];
  private ports: Watched<Promise<string>>[] = [];
  private readonly stamps = new Map<string, string>();
  private watchers = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly context: Context) {}

  /** Follows what a search has found. */
  follow(found: Found): void {
    this.onDisk = watchDisk(this.context, found);
    this.ports = found.bots.flatMap(({ id, host, plugins }) =>
      host && plugins.length > 0 ? [watchPort(host.endpoint.port, id)] : [],
    );
    if (this.watchers > 0) this.stampWhatIsNew();
  }

  start(): () => void {
    if (this.watchers++ === 0) {
      this.stampWhatIsNew();
      let ticks = 0;
      this.timer = setInterval(() => void this.poll(ticks++ % PORTS_EVERY === 0), FILES_EVERY_MS).unref();
    }
    let isStopped = false;
    return () => {
      if (!isStopped && --this.watchers === 0) clearInterval(this.timer);
      isStopped = true;
    };
  }

  private stampWhatIsNew(): void {
    for (const { key, stamp } of this.onDisk) if (!this.stamps.has(key)) this.stamps.set(key, stamp());
  }

  private async poll(includePorts: boolean): Promise<void> {
    const ports = await Promise.all(
      (includePorts ? this.ports : []).map(async (port) => ({ ...port, stamp: await port.stamp() })),
    );
    const now = [...this.onDisk.map((watched) => ({ ...watched, stamp: watched.stamp() })), ...ports];
    const changed = now.filter(({ key, stamp }) => (this.stamps.get(key) ?? stamp) !== stamp);
    for (const { key, stamp } of now) this.stamps.set(key, stamp);
    if (changed.length === 0) return;
    const bots = [...new Set(changed.map(({ botId }) => botId))];
    this.context.emit({ type: 'changed', ...(bots.every((id) => id !== undefined) && { bots }) });
  }
}
