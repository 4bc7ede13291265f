import { useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Bot, CardSettings, Problem } from '../../app/manager/api';
import { DEFAULT_SETTINGS, SETTING_KEYS } from '../../patches/card/contract/settings';
import { useStored } from './manager';
import { chooseForBot, installOf, languageOf, useStore, type State } from './store';

/** The key of the draft that was made before any bot was found. Each bot's draft starts from it. */
const NO_BOT = '';

export interface CardSettingsDraft {
  /** The bot's saved settings. Undefined until they are read, and where they cannot be. */
  saved: CardSettings | undefined;
  /** What is saved, with the user's choices on top. */
  settings: CardSettings;
  /** What saving would write. */
  changes: Partial<CardSettings>;
  /** Why they could not be read, or saved. */
  problem: Problem | undefined;
  change: (set: Partial<CardSettings>) => void;
  /** Resolves to whether the changes are now saved. */
  save: () => Promise<boolean>;
}

const draftOf = ({ drafts }: State, id: string) => drafts[id] ?? drafts[NO_BOT];

/** The settings chosen in the preview. A first install takes the window's language. */
export function chosenSettings(state: State, bot: Bot | undefined): Partial<CardSettings> {
  const install = installOf(state, bot);
  const isFirst = !install || (install.firstInstall && !bot?.hasSettings);
  return { ...(isFirst && { language: languageOf(state) }), ...draftOf(state, bot?.id ?? NO_BOT) };
}

/** The draft is shared, so that what was tried in the preview is what Install saves. Only `keys` are saved. */
export function useCardSettings(bot: Bot | undefined, keys = SETTING_KEYS): CardSettingsDraft {
  const id = bot?.id ?? NO_BOT;
  const draft = useStore((state) => draftOf(state, id));
  const chosen = useStore(useShallow((state) => chosenSettings(state, bot)));
  const [read, write] = useStored('settings', bot?.stateDir ? { id } : null, bot?.situation);
  const [refused, setRefused] = useState<{ id: string; problem: Problem }>();

  const saved = read?.ok ? read.value : undefined;
  const settings = { ...DEFAULT_SETTINGS, ...saved, ...chosen };
  // A file that the card cannot understand is repaired by saving what is shown.
  const isBroken = bot?.situation.findings.some(({ code }) => code === 'broken-settings');
  const changed = keys.filter(
    (key) => (isBroken && saved) || (key in chosen && chosen[key] !== saved?.[key]),
  );
  const changes = Object.fromEntries(changed.map((key) => [key, settings[key]]));
  const readProblem = read?.ok === false ? read.problem : undefined;

  async function save(): Promise<boolean> {
    const reply = await write({ id, set: changes });
    setRefused(reply.ok ? undefined : { id, problem: reply.problem });
    if (reply.ok) clearSavedDraft(id, reply.value);
    return reply.ok;
  }

  return {
    saved,
    settings,
    changes,
    save,
    problem: refused?.id === id && changed.length > 0 ? refused.problem : readProblem,
    change(set) {
      setRefused(undefined);
      chooseForBot('drafts', id, { ...draft, ...set });
    },
  };
}

/** Removes the saved choices from the draft. One that was made during the save stays. */
export function clearSavedDraft(botId: string, saved: Partial<CardSettings>): void {
  const draft = useStore.getState().drafts[botId] ?? {};
  const unsaved = SETTING_KEYS.filter((key) => key in draft && draft[key] !== saved[key]);
  chooseForBot('drafts', botId, Object.fromEntries(unsaved.map((key) => [key, draft[key]])));
}
