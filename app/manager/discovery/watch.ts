// Notices changes by polling. File events do not cross into WSL or Docker, and a watch dies with the folder
// that an update replaces.
import { dirname, join } from 'node:path';
import { PROOF_FILE } from '../../../patches/card/contract/proof';
import { statOf } from '../../common/read';
import { isListening } from '../../openclaw/health';
import type { Context } from '../context';
import { APP_FOLDERS } from '../stores/app-data';
import { PINS, PREFERENCES, SETTINGS, STATE } from '../stores/formats';
import type { Survey } from './search';

const FILES_EVERY_MS = 1_000;
const PORTS_EVERY = 5;

const pathsOf = ({ appData }: Context, { sites, hosts, searched }: Survey): string[] => [
  ...[PREFERENCES.file, APP_FOLDERS.packs].map((name) => join(appData, name)),
  ...searched.flatMap(({ path }) => [join(path, 'npm', 'projects'), join(path, 'extensions')]),
  ...hosts.flatMap(({ host }) => host.configPath ?? []),
  ...sites.flatMap(({ bundle, dataDir }) => [
    bundle,
    dirname(bundle),
    ...[PROOF_FILE, STATE.file, PINS.file, SETTINGS.file].map((name) => join(dataDir, name)),
  ]),
];

function stampOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
}

export class Watcher {
  private paths: string[] = [];
  private ports: number[] = [];
  private readonly stamps = new Map<string | number, string>();
  private watchers = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly context: Context) {}

  /** Follows what a scan has found. */
  follow(survey: Survey): void {
    this.paths = pathsOf(this.context, survey);
    this.ports = [...new Set(survey.sites.flatMap(({ host }) => host?.endpoint.port ?? []))];
    if (this.watchers > 0) this.meetNewPaths();
  }

  start(): () => void {
    if (this.watchers++ === 0) {
      this.meetNewPaths();
      let ticks = 0;
      this.timer = setInterval(() => void this.look(ticks++ % PORTS_EVERY === 0), FILES_EVERY_MS).unref();
    }
    let isStopped = false;
    return () => {
      if (!isStopped && --this.watchers === 0) clearInterval(this.timer);
      isStopped = true;
    };
  }

  private meetNewPaths(): void {
    for (const path of this.paths) if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  }

  private async look(atPorts: boolean): Promise<void> {
    const ports = atPorts ? this.ports : [];
    const listening = await Promise.all(ports.map((port) => isListening(port, FILES_EVERY_MS)));
    const now = [
      ...this.paths.map((path) => [path, stampOf(path)] as const),
      ...ports.map((port, index) => [port, String(listening[index])] as const),
    ];
    const hasChanged = now.some(([key, stamp]) => (this.stamps.get(key) ?? stamp) !== stamp);
    for (const [key, stamp] of now) this.stamps.set(key, stamp);
    if (hasChanged) this.context.emit({ type: 'changed' });
  }
}
