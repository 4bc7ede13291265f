// "Install on all": one bot at a time, so that a card that breaks one bot never reaches the next.
import { advise, Failure } from '../manager/advice';
import type { InstallRequest, ManagerApi, BulkInstall, Scan } from '../manager/api';

export class BulkInstaller {
  /** The round that runs, or the last one until it is ended. */
  current: BulkInstall | null = null;
  private work = Promise.resolve();

  constructor(
    private readonly manager: Pick<ManagerApi, 'install' | 'repair'>,
    private readonly onChange: () => void,
  ) {}

  start(requests: InstallRequest[], { bots, installs }: Scan): void {
    if (this.current?.isOver === false) throw new Failure(advise('busy'));
    const turns = requests.map((request) => {
      const install = installs.find(({ id }) => id === request.id);
      const bot = bots.find(({ id }) => id === install?.botId);
      if (!install || !bot) throw new Failure(advise('gone'));
      const { id, restart } = request;
      // What an update removed may have been a pack, and only `repair` puts back the same.
      const take = () =>
        install.lost ? this.manager.repair({ id, restart }) : this.manager.install(request);
      return { bot, take };
    });
    const bulkInstall: BulkInstall = { bots: turns.map(({ bot }) => bot), done: 0, isOver: false };
    this.current = bulkInstall;
    this.work = this.work.then(async () => {
      for (const { take } of turns) {
        if (this.current !== bulkInstall || bulkInstall.problem) break;
        this.onChange();
        const reply = await take();
        if (reply.ok) bulkInstall.done += 1;
        else bulkInstall.problem = reply.problem;
      }
      bulkInstall.isOver = true;
      this.onChange();
    });
  }

  /** The bot in hand is the last. */
  end(): void {
    this.current = null;
    this.onChange();
  }

  idle(): Promise<void> {
    return this.work;
  }
}
