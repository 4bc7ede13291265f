// For tests in one process: a gateway that is killed, or whose plugin is reloaded, and the payload that comes after it.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OPEN_CARDS_FILE, type OpenCard } from '../contract/open-cards';
import { DATA_FOLDER } from '../contract/proof';
import { Wrapper } from '../session/wrap';
import { Bot, type BotOptions } from './bot';
import { FakePlugin } from './plugin';

/** A bot whose payload is loaded, with a state dir that lasts as long as `use`. */
export async function withState(
  options: BotOptions & { settings?: object },
  use: (bot: Bot, stateDir: string) => Promise<void>,
): Promise<void> {
  const stateDir = mkdtempSync(join(tmpdir(), 'fpm-state-'));
  try {
    const bot = new Bot({ ...options, stateDir });
    bot.wrapper.loaded();
    writeFileSync(join(stateDir, DATA_FOLDER, 'settings.json'), JSON.stringify(options.settings ?? {}));
    await use(bot, stateDir);
  } finally {
    rmSync(stateDir, { recursive: true });
  }
}

export function openCardsIn(stateDir: string): OpenCard[] {
  try {
    const text = readFileSync(join(stateDir, DATA_FOLDER, OPEN_CARDS_FILE), 'utf8');
    return (JSON.parse(text) as { cards: OpenCard[] }).cards;
  } catch {
    return [];
  }
}

/** Another copy of the payload is loaded, beside the one that runs. */
export function reload({ feishu }: Bot, stateDir: string): void {
  new Wrapper(new FakePlugin(feishu, 'plan', stateDir).seam, {}).loaded();
}

/** The running payload reaches neither Feishu nor its files again, and another process loads it. */
export function killAndRestart(bot: Bot, stateDir: string): void {
  const cards = openCardsIn(stateDir).map((card) => ({
    ...card,
    writer: { pid: process.pid, startedAt: 0 },
  }));
  Object.assign(bot.plugin, { request: () => new Promise(() => undefined) });
  Object.assign(bot.wrapper.store.openCards, { update: () => undefined, strays: () => [] });
  bot.plugin.listeners.clear();
  writeFileSync(join(stateDir, DATA_FOLDER, OPEN_CARDS_FILE), JSON.stringify({ version: 1, cards }));
  reload(bot, stateDir);
}
