// Remembers what the last search found, so that an id leads to its bot without another search.
import { advise, Failure } from '../advice';
import type { Context } from '../context';
import { copyInUse, refresh, type FoundBot, type FoundCopy } from './bots';
import { search, type Found } from './search';
import { Watcher } from './watch';

export class Registry {
  readonly watcher: Watcher;
  private last?: Found;
  /** By the id of a bot and of each copy that it has had. */
  private readonly owners = new Map<string, FoundBot>();

  constructor(private readonly context: Context) {
    this.watcher = new Watcher(context);
  }

  /** Searches the machine, or with `botIds` only reads those bots again. */
  async discover(botIds?: string[]): Promise<Found> {
    const found =
      botIds && this.last ? await this.withRefreshed(this.last, botIds) : await search(this.context);
    for (const bot of found.bots) for (const { id } of [bot, ...bot.copies]) this.owners.set(id, bot);
    this.watcher.follow(found);
    return (this.last = found);
  }

  /** The bot as it is now, and the copy that the id names: for a bot's own id, the one in use, if any. */
  async resolve(id: string): Promise<{ bot: FoundBot; copy?: FoundCopy }> {
    if (!this.owners.has(id)) await this.discover();
    const owner = this.owners.get(id);
    const bot = owner && (await refresh(this.context, owner));
    const copy =
      bot && (bot.id === id ? copyInUse(this.context, bot) : bot.copies.find((found) => found.id === id));
    if (!bot || (!copy && bot.id !== id)) throw new Failure(advise('gone'));
    return { bot, copy };
  }

  /** Undefined for an id that no search has found. */
  botOf(id: string): FoundBot | undefined {
    return this.owners.get(id);
  }

  private async withRefreshed(last: Found, botIds: string[]): Promise<Found> {
    const stale = last.bots.filter(({ id }) => botIds.includes(id));
    const fresh = new Map(
      await Promise.all(stale.map(async (bot) => [bot.id, await refresh(this.context, bot)] as const)),
    );
    // A search may have ended meanwhile, and knows of more.
    const latest = this.last ?? last;
    return {
      ...latest,
      bots: latest.bots.flatMap((bot) => (fresh.has(bot.id) ? (fresh.get(bot.id) ?? []) : bot)),
    };
  }
}
