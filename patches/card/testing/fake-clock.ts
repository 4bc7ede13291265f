// For vitest: runs a script of turns on a fake clock.
import { expect, it, vi } from 'vitest';
import { Bot, type BotOptions } from './bot';

/** Runs the script and every timer after it. Fails if a listener is left, or our own code threw unless it may. */
export async function play(bot: Bot, script: () => Promise<void>, { mayFault = false } = {}): Promise<void> {
  vi.useFakeTimers({ loopLimit: 1_000_000 });
  try {
    await Promise.all([script(), vi.runAllTimersAsync()]);
  } finally {
    vi.useRealTimers();
  }
  expect(bot.plugin.listeners.size).toBe(0);
  if (!mayFault) expect(bot.log.filter((line) => line.includes('internal error'))).toEqual([]);
}

/** A test, once for each shape of dispatcher. */
export function scenario(name: string, script: (bot: Bot) => Promise<void>, options: BotOptions = {}): void {
  it.for(['plan', 'dispatcher'] as const)(`${name} (%s shape)`, async (shape) => {
    const bot = new Bot({ ...options, shape });
    await play(bot, () => script(bot));
  });
}

export const refusals = ({ feishu }: Bot): (number | undefined)[] =>
  feishu.calls.filter(({ code }) => code !== 0).map(({ code }) => code);

export const occurrences = (text: string, part: string): number => text.split(part).length - 1;
