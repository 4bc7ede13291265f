// For tests in one process: a gateway that is killed, or whose plugin is reloaded, and the payload that comes after it.
//
//   withState({ shape }, (bot, stateDir) => play(bot, async () => {
//     await bot.dispatch().start().finish('Answer');  // while `bot.feishu.fault` drops every call
//     killAndRestart(bot, stateDir);                  // or `reload`. Later dispatches go to the new payload
//     await untilNothingIsOwed(stateDir);             // once the fault has ended
//   }));
import { mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OPEN_CARDS_FILE, type OpenCard } from '../contract/open-cards';
import { formatOwedName, OWED_FOLDER, parseOwedName } from '../contract/owed';
import { DATA_FOLDER } from '../contract/patch-report';
import { sumCounts, USAGE_FILE, type DayCounts, type Days } from '../contract/usage';
import { sleep } from '../feishu/refusals';
import { Bot, type BotOptions } from './bot';

const ENDED = { pid: process.pid, startedAt: 0 };
const optionsOf = new WeakMap<Bot, BotOptions>();

/** A bot whose payload is loaded, with a state dir that lasts as long as `use`. */
export async function withState(
  options: BotOptions & { settings?: object },
  use: (bot: Bot, stateDir: string) => Promise<void>,
): Promise<void> {
  const stateDir = mkdtempSync(join(tmpdir(), 'fpm-state-'));
  try {
    const bot = new Bot({ ...options, stateDir });
    optionsOf.set(bot, options);
    load(bot);
    writeFileSync(join(stateDir, DATA_FOLDER, 'settings.json'), JSON.stringify(options.settings ?? {}));
    await use(bot, stateDir);
  } finally {
    rmSync(stateDir, { recursive: true });
  }
}

function load(bot: Bot): void {
  bot.plugin.seam.getFeishuRuntime().config = { current: () => optionsOf.get(bot)?.cfg ?? {} };
  bot.wrapper.loaded();
}

function orElse<T>(read: () => T, missing: T): T {
  try {
    return read();
  } catch {
    return missing;
  }
}

const readJson = (stateDir: string, name: string): unknown =>
  JSON.parse(readFileSync(join(stateDir, DATA_FOLDER, name), 'utf8'));

export const openCardsIn = (stateDir: string): OpenCard[] =>
  orElse(() => (readJson(stateDir, OPEN_CARDS_FILE) as { cards: OpenCard[] }).cards, []);

export const owedFolder = (stateDir: string): string => join(stateDir, DATA_FOLDER, OWED_FOLDER);

/** The names of the files of what is owed. */
export const owedIn = (stateDir: string): string[] => orElse(() => readdirSync(owedFolder(stateDir)), []);

/** One of the counts, over all days. */
export function countIn<Key extends keyof DayCounts>(stateDir: string, count: Key): DayCounts[Key] {
  const days = orElse(() => (readJson(stateDir, USAGE_FILE) as { days: Days }).days, {});
  return sumCounts(Object.values(days))[count];
}

/** On a fake clock. It ends within the 24 hours for which a delivery is kept. */
export async function untilNothingIsOwed(stateDir: string): Promise<void> {
  for (let seconds = 0; owedIn(stateDir).length > 0; seconds += 5) {
    if (seconds > 25 * 3600) throw new Error(`Still owed: ${owedIn(stateDir).join(' ')}`);
    await sleep(5000);
  }
  // The finish notice and a stray card's close follow.
  await sleep(5000);
}

/** Another copy of the payload is loaded and takes the bot's later messages. The first goes on with its turns. */
export function reload(bot: Bot, stateDir: string): void {
  const next = new Bot({ ...optionsOf.get(bot), stateDir });
  // The new copy of the plugin reaches the same Feishu, and the same bus.
  Object.assign(next.plugin, { feishu: bot.feishu, listeners: bot.plugin.listeners });
  Object.assign(bot, { plugin: next.plugin, wrapper: next.wrapper });
  load(bot);
}

/** The running payload reaches neither Feishu nor its files again. A request that has left still arrives. */
export function kill(bot: Bot, stateDir: string): void {
  Object.assign(bot.plugin, { request: () => new Promise(() => undefined) });
  Object.assign(Reflect.get(bot.wrapper.store, 'folder') as object, { attempt: () => undefined });
  bot.plugin.listeners.clear();
  const cards = openCardsIn(stateDir).map((card) => ({ ...card, writer: card.writer && ENDED }));
  writeFileSync(join(stateDir, DATA_FOLDER, OPEN_CARDS_FILE), JSON.stringify({ version: 1, cards }));
  for (const file of owedIn(stateDir)) {
    const name = parseOwedName(file);
    const ended = name ? formatOwedName({ ...name, writer: { ...name.writer, ...ENDED } }) : file;
    renameSync(join(owedFolder(stateDir), file), join(owedFolder(stateDir), ended));
  }
}

export function killAndRestart(bot: Bot, stateDir: string): void {
  kill(bot, stateDir);
  reload(bot, stateDir);
}
