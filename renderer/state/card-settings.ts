import { useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { CALLS } from '../../app/common/quantities';
import { readNumber, type Reading } from '../../app/common/typed-number';
import type { Bot, CardSettings, Problem, Text } from '../../app/manager/api';
import { DEFAULT_SETTINGS, SETTING_KEYS, type SettingKey } from '../../patches/card/contract/settings';
import { useStored } from './manager';
import { chooseForBot, installOf, languageOf, useStore, type State, type UnsavedSettings } from './store';

/** The key of the draft that was made before any bot was found. Each bot's draft starts from it. */
const NO_BOT = '';

export interface CardSettingsDraft {
  /** The bot's saved settings. Undefined until they are read, and where they cannot be. */
  saved: CardSettings | undefined;
  /** What is saved, with the user's choices on top. */
  settings: CardSettings;
  /** What saving would write. */
  changes: Partial<CardSettings>;
  /** What the budget's field holds. */
  budgetText: string;
  /** Why that text is no budget. Nothing is saved until it is mended. */
  mistake: Text | undefined;
  /** Why they could not be read, or saved. */
  problem: Problem | undefined;
  canSave: boolean;
  /** A save has succeeded, and nothing has been chosen since. */
  isJustSaved: boolean;
  change: (set: Partial<CardSettings>) => void;
  typeBudget: (typed: string) => void;
  /** Resolves to whether the changes are now saved. */
  save: () => Promise<boolean>;
}

const unsavedOf = ({ drafts }: State, bot: Bot | undefined) => drafts[bot?.id ?? NO_BOT] ?? drafts[NO_BOT];

const readBudget = (typed: string): Reading =>
  typed.trim() === '' ? { value: 0 } : readNumber(typed, CALLS);

/** A budget that cannot be read is left out. */
function valuesOf({ monthlyBudget: budget, ...rest }: UnsavedSettings = {}): Partial<CardSettings> {
  const monthlyBudget = typeof budget === 'string' ? readBudget(budget).value : budget;
  return monthlyBudget === undefined ? rest : { ...rest, monthlyBudget };
}

/** The settings chosen in the preview. A first install takes the window's language. */
export function chosenSettings(
  state: State,
  bot: Bot | undefined,
  unsaved = unsavedOf(state, bot),
): Partial<CardSettings> {
  const install = installOf(state, bot);
  const isFirst = !install || (install.firstInstall && !bot?.hasSettings);
  return { ...(isFirst && { language: languageOf(state) }), ...valuesOf(unsaved) };
}

function useDraft(
  bot: Bot | undefined,
  keys: SettingKey[],
  [unsaved, setUnsaved]: [UnsavedSettings | undefined, (unsaved: UnsavedSettings) => void],
): CardSettingsDraft {
  const id = bot?.id ?? NO_BOT;
  const chosen = useStore(useShallow((state) => chosenSettings(state, bot, unsaved)));
  const [read, write] = useStored('settings', bot?.stateDir ? { id } : null, bot?.situation);
  const [lastSave, setLastSave] = useState<{ id: string; problem?: Problem }>();

  const saved = read?.ok ? read.value : undefined;
  const settings = { ...DEFAULT_SETTINGS, ...saved, ...chosen };
  // A file that the card cannot understand is repaired by saving what is shown.
  const isBroken = bot?.situation.findings.some(({ code }) => code === 'broken-settings');
  const changed = keys.filter(
    (key) => (isBroken && saved) || (key in chosen && chosen[key] !== saved?.[key]),
  );
  const changes = Object.fromEntries(changed.map((key) => [key, settings[key]]));
  const typed = unsaved?.monthlyBudget;
  const budgetText = typeof typed === 'string' ? typed : String(settings.monthlyBudget || '');
  const mistake = keys.includes('monthlyBudget') ? readBudget(budgetText).mistake : undefined;
  const ownSave = lastSave?.id === id ? lastSave : undefined;

  async function save(): Promise<boolean> {
    if (mistake) return false;
    const reply = await write({ id, set: changes });
    setLastSave({ id, problem: reply.ok ? undefined : reply.problem });
    if (reply.ok) clearSavedDraft(id, reply.value);
    return reply.ok;
  }

  function change(set: UnsavedSettings): void {
    setLastSave(undefined);
    setUnsaved({ ...unsaved, ...set });
  }

  return {
    saved,
    settings,
    changes,
    budgetText,
    mistake,
    problem:
      (changed.length > 0 ? ownSave?.problem : undefined) ?? (read?.ok === false ? read.problem : undefined),
    canSave: saved !== undefined && changed.length > 0 && !mistake,
    isJustSaved: ownSave !== undefined && !ownSave.problem,
    change,
    typeBudget: (monthlyBudget) => change({ monthlyBudget }),
    save,
  };
}

/** The draft is shared, so that what was tried in the preview is what Install saves. Only `keys` are saved. */
export function useCardSettings(bot: Bot | undefined, keys = SETTING_KEYS): CardSettingsDraft {
  const unsaved = useStore((state) => unsavedOf(state, bot));
  return useDraft(bot, keys, [unsaved, (next) => chooseForBot('drafts', bot?.id ?? NO_BOT, next)]);
}

/** A dialog's own copy of the shared draft. Cancelling drops it, and `keep` makes it the shared one. */
export function useDialogSettings(bot: Bot): CardSettingsDraft & { keep: () => void } {
  const [unsaved, setUnsaved] = useState(() => unsavedOf(useStore.getState(), bot));
  const draft = useDraft(bot, SETTING_KEYS, [unsaved, setUnsaved]);
  return { ...draft, keep: () => chooseForBot('drafts', bot.id, unsaved) };
}

/** Removes the saved choices from the draft. One that was made during the save stays. */
export function clearSavedDraft(botId: string, saved: Partial<CardSettings>): void {
  const unsaved = useStore.getState().drafts[botId] ?? {};
  const values = valuesOf(unsaved);
  const left = SETTING_KEYS.filter((key) => key in unsaved && !(key in values && values[key] === saved[key]));
  chooseForBot('drafts', botId, Object.fromEntries(left.map((key) => [key, unsaved[key]])));
}
