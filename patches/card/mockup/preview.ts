// The window's mock-up: scripted turns run through the card's own state and layout code. Safe in a browser.
import { cardJson, type CardJson } from '../view/card-json';
import { hasSubstance, layOut, taskHeader } from '../view/layout';
import { sceneScripts, type SceneId, type Script } from './scenes';
import type { CardSettings } from '../contract/settings';
import { advance, startTurn } from '../model/turn-state';

export type { CardElement, CardJson, MarkdownElement, PanelElement, RuleElement } from '../view/card-json';
export { SCENE_IDS, type SceneId, type Script, type TimedEvent } from './scenes';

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
}

export function scene(id: SceneId, language: CardSettings['language']): Scene {
  const { question, scripts } = sceneScripts(id, language);
  const durationMs = Math.max(...scripts.flatMap(({ events }) => events.map(({ at }) => at)));
  return { question, scripts, durationMs };
}

/** The cards in the chat, oldest first, `now` milliseconds after the question. */
export function previewCards(scripts: Script[], { settings, chat }: PreviewOptions, now: number): CardJson[] {
  return scripts.flatMap(({ startsAt, task, pageChars, events }) => {
    const turn = events
      .filter(({ at }) => at <= now)
      .reduce((state, { at, event }) => advance(state, event, at), startTurn(startsAt));
    const isGroup = chat === 'group';
    if (now < startsAt || (isGroup && task === undefined && !hasSubstance(turn))) return [];
    const { card, pages } = layOut(turn, {
      settings,
      isGroup,
      pageChars,
      ...(task === undefined ? { note: 'Agent: main' } : { header: taskHeader(task, settings) }),
    });
    return [card, ...pages].map(cardJson);
  });
}
