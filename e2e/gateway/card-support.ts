// What the card's tests on a real gateway share.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { DATA_FOLDER } from '../../patches/card/contract/patch-report';
import { SETTINGS_FILE, type CardSettings } from '../../patches/card/contract/settings';
import type { Seen } from '../../patches/stand-in/view';
import type { Turn } from '../rig/chat';
import { appIdOf } from '../rig/config';
import type { Rig } from '../rig/rig';

/** The smallest PNG. */
export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

export const isOurs = ({ card }: Seen): boolean => card?.elements.progress !== undefined;

/** What each message says, less a card's status line, panel and footer. */
export const textsOf = ({ messages }: Turn): string[] =>
  messages.map(({ card, text }) => card?.elements.content ?? text);

/** Every state that the chat's messages have been in. */
export const everShown = ({ messages }: Turn): string =>
  messages.flatMap((message) => [message, ...message.history].map(({ text }) => text)).join('\n');

/** The elements of the turn's only message, which must be a closed card. */
export function onlyCard(turn: Turn): Record<string, string> {
  expect(turn.messages.map(({ card, text }) => card?.streaming ?? text)).toEqual([false]);
  return turn.messages[0]?.card?.elements ?? {};
}

/** Holds the model at one point of its script until the test lets it go on. */
export function pause(): { wait: () => Promise<void>; release: () => void } {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  return { wait: () => released, release };
}

/** The card of the background task with this label, once it is in the chat. */
export const taskCard = ({ messages }: Turn, label: string): Seen['card'] =>
  messages.find(({ card }) => card?.title === `🧾 后台任务 · ${label}`)?.card;

export const untilShown = (rig: Rig, turn: Turn, text: string): Promise<void> =>
  rig.until(`the chat to show "${text}"`, () => everShown(turn).includes(text));

/** An account's calls in a turn, without the ids that differ from run to run. A reaction may overtake a send, so they are sorted. */
export function ledger({ calls }: Turn, account: string): string[] {
  return calls
    .filter(({ appId }) => appId === appIdOf(account))
    .map(({ op, body }) => `${op} ${JSON.stringify({ ...body, uuid: undefined, sequence: undefined })}`)
    .map((line) => line.replace(/(?:ou_|oc_|om_|card_id\\":\\")\w+/g, 'ID'))
    .sort();
}

/** With no finish notice, which a busy machine would bring on by making any turn a long one. */
export function useSettings({ stateDir }: Rig, settings: Partial<CardSettings> = {}): void {
  mkdirSync(join(stateDir, DATA_FOLDER), { recursive: true });
  writeFileSync(join(stateDir, DATA_FOLDER, SETTINGS_FILE), JSON.stringify({ notifyAfter: 0, ...settings }));
}
