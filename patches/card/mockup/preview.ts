// The window's mock-up: scripted turns run through the card's own state and layout code. Safe in a browser.
import type { CardSettings } from '../contract/settings';
import { advance, startTurn, withoutReply, type Turn } from '../model/turn-state';
import { cardJson, type CardJson } from '../view/card-json';
import { hasSubstance, layOut, taskHeader } from '../view/layout';
import { ECONOMY_GAPS_MS } from '../view/pace';
import { CARD_WORDS } from '../view/words';
import { ASKER, needsNotice, withRequestsAsShown } from './requests';
import { sceneScripts, type SceneId } from './scenes';
import type { Script } from './script';

export type * from '../view/card-json';
export { ASKER, hasRequest } from './requests';
export { SCENE_IDS, type SceneId } from './scenes';
export type { Script, TimedEvent } from './script';
export { OPENING, SHOWCASES, type Showcase, type ShownPart } from './showcases';

export interface PreviewOptions {
  settings: CardSettings;
  chat: 'direct' | 'group';
}

export interface Scene {
  /** What the user wrote. */
  question: string;
  /** One for each run: the turn, then any background task. */
  scripts: Script[];
  /** The clock value, in milliseconds, from which nothing changes. */
  durationMs: number;
  /** How many times faster than life it plays. */
  speed: number;
}

const MODEL = 'deepseek-chat';

export function scene(id: SceneId, language: CardSettings['language']): Scene {
  const { question, scripts } = sceneScripts(id, language);
  const durationMs = Math.max(...scripts.flatMap(({ events }) => events.map(({ at }) => at)));
  return { question, scripts, durationMs, speed: scripts[0]?.speed ?? 1 };
}

function turnAt({ startsAt, events, speed, task }: Script, now: number): Turn {
  const started = { ...startTurn(startsAt * speed), usage: { model: task ? undefined : MODEL } };
  return events
    .filter(({ at }) => at <= now)
    .reduce<Turn>((turn, { at, event }) => advance(turn, event, at * speed), started);
}

/** What the last write at the `economy` pace has left on the card: no half-written answer, and few changes. A request is written at once. */
function economical(script: Script, openedAt: number, now: number): Turn {
  let writtenAt = openedAt;
  for (let writes = 0; ; writes++) {
    const pacedAt = writtenAt + Math.max(...ECONOMY_GAPS_MS.slice(0, writes + 1)) / script.speed;
    const request = script.events.find(({ at, event }) => at > writtenAt && event.type === 'request');
    const dueAt = Math.min(pacedAt, request?.at ?? Infinity);
    if (dueAt > now) break;
    writtenAt = dueAt;
  }
  const turn = turnAt(script, writtenAt);
  return { ...withoutReply(turn), reasoning: turn.reasoning };
}

function messagesOf(script: Script, { settings, chat }: PreviewOptions, now: number): (CardJson | string)[] {
  const { startsAt, task, events } = script;
  const isGroup = chat === 'group';
  const waits = isGroup && task === undefined;
  const openedAt = waits ? events.find(({ at }) => hasSubstance(turnAt(script, at)))?.at : startsAt;
  if (openedAt === undefined || now < openedAt) return [];

  const turn = turnAt(script, now);
  const shown = settings.pace === 'economy' && !turn.outcome ? economical(script, openedAt, now) : turn;
  const { card, pages } = layOut(shown, {
    settings,
    isGroup,
    ...(task === undefined
      ? { note: 'Agent: main', buttons: { valueOf: () => ({}), mayStop: settings.stopButton === 'on' } }
      : { header: taskHeader(task, settings) }),
  });
  const { language, notifyAfter } = settings;
  const isLate = notifyAfter > 0 && turn.clock - turn.startedAt > notifyAfter * 1000;
  const notifies = turn.outcome && isLate && pages.length === 0 && task === undefined;
  const words = CARD_WORDS[language];
  const notices = [
    ...turn.requests.filter(needsNotice).map(({ kind }) => `⏸ ${words.awaiting[kind]}${words.seeAbove}`),
    ...(notifies ? [words.finished] : []),
  ];
  const mention = isGroup ? `@${ASKER[language].name} ` : '';
  return [...[card, ...pages].map(cardJson), ...notices.map((notice) => mention + notice)];
}

/** The chat, oldest first, `now` milliseconds of playback after the question. A text is a notice. */
export const previewMessages = (
  scripts: Script[],
  options: PreviewOptions,
  now: number,
): (CardJson | string)[] =>
  scripts.flatMap((script) =>
    messagesOf(withRequestsAsShown(script, options.settings, options.chat === 'group'), options, now),
  );
