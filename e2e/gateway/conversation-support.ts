// What the tests of people who speak during a job share.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { exec, type ToolCall } from '../../patches/stand-in/script';
import type { Seen } from '../../patches/stand-in/view';
import type { Chat, Turn } from '../rig/chat';
import type { Rig } from '../rig/rig';
import { isOurs } from './card-support';

export const PLACES = ['direct chat', 'group', 'topic'] as const;
export type Place = (typeof PLACES)[number];

const TOPIC_GROUP = 'oc_topics';
/** One group has a session for each topic. A mention is needed, as in any group that the set-up has listed. */
export const WITH_TOPICS = {
  channels: {
    feishu: { requireMention: true, groups: { [TOPIC_GROUP]: { groupSessionScope: 'group_topic' } } },
  },
};

export function chatIn(rig: Rig, place: Place, user?: string): Chat {
  if (place !== 'topic') return rig.chat({ user, group: place === 'group' });
  const topic = rig.feishu.receive({ chatId: TOPIC_GROUP, group: true });
  return rig.chat({ user, group: true, id: TOPIC_GROUP, topic });
}

export const cardsOf = ({ messages }: Pick<Turn, 'messages'>): Seen[] => messages.filter(isOurs);
/** The messages that are no card of ours. */
export const notesOf = ({ messages }: Pick<Turn, 'messages'>): string[] =>
  messages.filter((message) => !isOurs(message)).map(({ text }) => text);
export const statusesOf = (turn: Turn): (string | undefined)[] =>
  cardsOf(turn).map(({ card }) => /[⏳⏸✅⏹⚠][^·<]*/u.exec(card?.elements.progress ?? '')?.[0].trim());
export const buttonsOf = (turn: Pick<Turn, 'messages'>): string[] =>
  Object.keys(cardsOf(turn)[0]?.card?.buttons ?? {});

/** Waits for the button, and returns what a click on it needs. */
export async function buttonOn(rig: Rig, turn: Pick<Turn, 'messages'>, label: string) {
  const find = () => cardsOf(turn).find(({ card }) => card?.buttons[label]);
  await rig.until(`the button "${label}"`, find);
  return { id: find()?.id ?? '', value: find()?.card?.buttons[label] ?? {} };
}

export async function untilAllClosed(rig: Rig, turn: Turn, count = 1): Promise<void> {
  const isClosed = () => cardsOf(turn).length >= count && !cardsOf(turn).some(({ card }) => card?.streaming);
  await rig.until('the cards to close', isClosed);
  await rig.settled();
}

/** A command that leaves a file if it runs. */
export function marker(rig: Rig): { name: string; call: ToolCall; hasRun(): boolean } {
  const name = `ran-${crypto.randomUUID().slice(0, 8)}`;
  return { name, call: exec(`touch ${name}`), hasRun: () => existsSync(join(rig.workspace, name)) };
}

/** A command that runs until the test ends it. OpenClaw would move it to the background after ten seconds. */
export function longCommand(rig: Rig) {
  const [started, ended] = [marker(rig), marker(rig)];
  const command = `touch ${started.name}; until [ -e ${ended.name} ]; do sleep 0.1; done`;
  const end = () => writeFileSync(join(rig.workspace, ended.name), '');
  onTestFinished(end);
  return {
    call: { name: 'exec', args: { command, yieldMs: 120_000 } },
    started: () => rig.until('the command to start', () => started.hasRun()),
    end,
  };
}
