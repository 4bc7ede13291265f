// A bot that does not answer, or is not connected, can recover without any file changing. So while a client
// watches, such a bot is checked again, less and less often. A bot that runs the card can lose its connection in the
// same way, so those are asked in turn.
import type { AdviceCode, Bot, Install, Scan } from '../api';
import type { Context } from '../context';
import type { Registry } from '../discovery/registry';
import { checkConnection } from './connection';
import { probeGateway } from './gateway';

const FIRST_DELAY_MS = 2_000;
const MAX_DELAY_MS = 60_000;

/** Each reading starts a process of OpenClaw's, which takes seconds. */
const ROUND_EVERY_MS = 15 * 60_000;

const MAY_END_UNNOTICED: AdviceCode[] = ['no-answer', 'another-gateway', 'not-connected', 'unhealthy'];

/** A running operation does its own checks, and its end is announced. */
const isBusy = ({ operation }: Bot) => operation?.outcome === null;

const needsRecheck = (bot: Bot) =>
  !isBusy(bot) && bot.situation.findings.some(({ code }) => MAY_END_UNNOTICED.includes(code));

export class Rechecker {
  /** By the bot's id. `timer` is set from when a check is scheduled until it has ended. */
  private readonly pending = new Map<string, { delayMs: number; timer?: NodeJS.Timeout }>();
  /** When each bot last had its turn in a round, by its id. */
  private readonly askedAt = new Map<string, number>();
  private roundTimer?: NodeJS.Timeout;
  private lastScan?: Scan;
  private watchers = 0;

  constructor(
    private readonly context: Context,
    private readonly registry: Registry,
  ) {}

  start(): () => void {
    this.watchers += 1;
    this.schedule();
    let isStopped = false;
    return () => {
      if (!isStopped) this.watchers -= 1;
      isStopped = true;
      this.schedule();
    };
  }

  /** Each check is announced as a change, and the client's next scan schedules the one after it. */
  follow(scan: Scan): Scan {
    this.lastScan = scan;
    this.schedule();
    return scan;
  }

  private schedule(): void {
    const bots = this.watchers > 0 ? (this.lastScan?.bots ?? []) : [];
    const ids = bots.filter(needsRecheck).map(({ id }) => id);
    for (const [id, { timer }] of this.pending) {
      if (ids.includes(id)) continue;
      clearTimeout(timer);
      this.pending.delete(id);
    }
    for (const id of ids) {
      const entry = this.pending.get(id) ?? { delayMs: FIRST_DELAY_MS };
      this.pending.set(id, entry);
      const run = async () => {
        // If the bot has gone or cannot be read, the scan that follows says so.
        await this.check(id).catch(() => {});
        entry.timer = undefined;
        entry.delayMs = Math.min(entry.delayMs * 2, MAX_DELAY_MS);
        this.context.emit({ type: 'changed', bots: [id] });
      };
      entry.timer ??= setTimeout(() => void run(), entry.delayMs).unref();
    }
    if (this.watchers > 0) this.roundTimer ??= setTimeout(() => void this.askNext(), FIRST_DELAY_MS).unref();
  }

  /** One bot at a time: on a small machine, a second process of OpenClaw's can make the first miss its answer. */
  private async askNext(): Promise<void> {
    const { bots = [], installs = [] } = (this.watchers > 0 && this.lastScan) || {};
    const isDue = ({ botId, gateway, connection }: Install) => {
      // A reading that somebody else has taken stands for its first turn.
      if (connection !== 'unknown' && !this.askedAt.has(botId)) this.askedAt.set(botId, Date.now());
      return gateway === 'live' && Date.now() - (this.askedAt.get(botId) ?? 0) > ROUND_EVERY_MS;
    };
    const next = bots.some(isBusy) ? undefined : installs.find(isDue);
    if (next) {
      this.askedAt.set(next.botId, Date.now());
      await this.check(next.botId).catch(() => {});
    }
    this.roundTimer = undefined;
    this.schedule();
  }

  private async check(id: string): Promise<void> {
    const { bot, copy } = await this.registry.resolve(id);
    if (copy) await checkConnection(this.context, copy, await probeGateway(bot));
  }
}
