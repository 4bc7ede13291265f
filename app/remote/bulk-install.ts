// Runs "Install on all" in the background and keeps its progress, so that a page that reloads finds it again.
import { advise, Failure } from '../manager/advice';
import type { BulkInstall, InstallRequest, ManagerApi, Scan } from '../manager/api';
import { writeInSequence } from '../manager/bulk-write';

export class BulkInstaller {
  /** The bulk install that is running, or the last one until it is dismissed. */
  current: BulkInstall | null = null;
  private work = Promise.resolve();

  constructor(
    private readonly manager: Pick<ManagerApi, 'install'>,
    private readonly onChange: () => void,
  ) {}

  start(requests: InstallRequest[], scan: Scan): void {
    if (this.current?.isOver === false) throw new Failure(advise('busy'));
    const bots = requests.map(({ id }) => {
      const botId = scan.installs.find((install) => install.id === id)?.botId;
      const bot = scan.bots.find((candidate) => candidate.id === botId);
      if (!bot) throw new Failure(advise('gone'));
      return bot;
    });
    const bulkInstall: BulkInstall = { bots, results: [], isCancelled: false, isOver: false };
    this.current = bulkInstall;
    this.onChange();
    // One that was ended may still be finishing its last bot.
    this.work = this.work.then(() => this.run(bulkInstall, requests));
  }

  /** Lets the current bot finish, and skips the rest. */
  cancel(): void {
    if (this.current?.isOver === false) this.current.isCancelled = true;
    this.onChange();
  }

  /** Cancels it, and drops the results. */
  end(): void {
    this.cancel();
    this.current = null;
    this.onChange();
  }

  idle(): Promise<void> {
    return this.work;
  }

  private async run(bulkInstall: BulkInstall, requests: InstallRequest[]): Promise<void> {
    const toWrite = bulkInstall.isCancelled ? [] : requests;
    for await (const [, result] of writeInSequence('install', toWrite, this.manager.install)) {
      bulkInstall.results = [...bulkInstall.results, { problem: result.ok ? null : result.problem }];
      if (bulkInstall.isCancelled) break;
      this.onChange();
    }
    bulkInstall.isOver = true;
    this.onChange();
  }
}
