// What a search found, as the user is told it.
import { sep } from 'node:path';
import { PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { advise } from '../advice';
import { WHY_NOT_OTHER_PLUGIN } from '../advice/folders';
import type { AdviceCode, Scan } from '../api';
import type { Context } from '../context';
import type { FoundBot } from '../discovery/bots';
import type { Found } from '../discovery/search';
import type { OperationRecord } from '../stores/operation';
import { isListed, statusOfBot, type BotStatus } from './bot';
import { operationOf } from './operation';

const ABOUT_A_FILE: AdviceCode[] = ['broken-config', 'broken-settings', 'no-bundle'];

const foldersOf = ({ host, copies }: FoundBot) => (host?.path ?? copies[0]?.bundle ?? '').split(sep);

/** The innermost folder of its path that no namesake has, else the whole path. */
function hintFor(bot: FoundBot, namesakes: FoundBot[]): string | null {
  if (namesakes.length === 0) return null;
  const taken = new Set(namesakes.flatMap(foldersOf));
  return foldersOf(bot).findLast((folder) => !taken.has(folder)) ?? foldersOf(bot).join(sep);
}

export class Overview {
  /** A bot that was not looked at again is the same object as before, and keeps its status. */
  private readonly statuses = new WeakMap<FoundBot, Promise<BotStatus>>();

  constructor(
    private readonly context: Context,
    /** This process's records that are on no disk, by bot. */
    private readonly unsaved: ReadonlyMap<string | null, OperationRecord>,
  ) {}

  async of({ bots: all, searched, isInScope }: Found): Promise<Scan> {
    const read = await Promise.all(all.map(async (found) => ({ found, ...(await this.statusOf(found)) })));
    const listed = read.filter(({ found }) => isListed(found));
    const inScope = new Set(all.flatMap(({ copies }) => copies.filter(isInScope)).map(({ id }) => id));
    const lostFolders = searched.filter(({ source, outcome }) => source === 'added' && outcome === 'missing');
    return {
      bots: listed.map(({ found, bot, ...status }) => ({
        ...bot,
        hint: hintFor(
          found,
          listed
            .filter((other) => other.found !== found && other.bot.name === bot.name)
            .map((other) => other.found),
        ),
        operation: operationOf(found, { bot, ...status }, this.unsaved.get(bot.id)),
      })),
      unlistedBots: read
        .filter(({ found, installs }) => !isListed(found) && installs.length > 0)
        .map(({ bot }) => bot),
      installs: read.flatMap(({ installs }) => installs).filter(({ id }) => inScope.has(id)),
      operation: this.unsaved.get(null)?.operation ?? null,
      searched,
      lookAlikes: all
        .flatMap(({ plugins }) => plugins)
        .filter(({ packageName, retired }) => packageName !== PLUGIN_PACKAGE && !retired)
        .map(({ packageName, version, root: path }) => ({
          packageName,
          version: version ?? 'unknown',
          path,
          why: WHY_NOT_OTHER_PLUGIN,
        })),
      warnings: [
        ...lostFolders.map(({ path }) => advise('folder-gone', { path })),
        ...read.flatMap(({ findings, unreadable }) => [
          ...findings.filter(({ code }) => ABOUT_A_FILE.includes(code)),
          ...unreadable,
        ]),
      ],
    };
  }

  private statusOf(bot: FoundBot): Promise<BotStatus> {
    const status = this.statuses.get(bot) ?? statusOfBot(this.context, bot);
    this.statuses.set(bot, status);
    return status;
  }
}
