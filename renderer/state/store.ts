// The window's state. Components read it, and change it only through this folder's functions.
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { resolveLanguage } from '../../app/common/text';
import type {
  Bot,
  CardSettings,
  Fix,
  Install,
  Language,
  Preferences,
  Problem,
  Scan,
  ServerAddress,
  Text,
} from '../../app/manager/api';

export type Tab = 'overview' | 'preview' | 'changes' | 'test' | 'backups';

/** A path on the manager's machine, or what a browser holds: a zip, or a folder's files. */
export type PackSource = string | File | File[];

/** `id` is a bot's. */
export type OpenDialog =
  | { type: 'install' | 'restart' | 'sample'; id: string }
  | { type: 'fix'; id: string; fix: Fix }
  | { type: 'remove'; id: string; copyId?: string }
  | { type: 'remove-all' | 'install-all' }
  | { type: 'add-server'; address?: ServerAddress; connectsAtOnce?: boolean }
  | { type: 'forget-server'; machineId: string }
  | { type: 'add-folder'; path?: string }
  | { type: 'import-pack'; source?: PackSource };

/** A budget that was typed is kept as its text, which may be no number yet. */
export type UnsavedSettings = Partial<
  Omit<CardSettings, 'monthlyBudget'> & { monthlyBudget: number | string }
>;

type ByBot<Value> = Record<string, Value | undefined>;

/** What the user has chosen in this window. It survives a reload. */
interface Choices {
  page: 'bots' | 'settings';
  /** A bot's id. */
  selectedId: string | null;
  /** Null for the one that the bot's page opens on. */
  tab: Tab | null;
  /** Card settings tried in the preview and not yet saved. */
  drafts: ByBot<UnsavedSettings>;
  /** An imported pack's id, or `us`. */
  patchChoices: ByBot<string>;
  /** One of several copies that OpenClaw may load. */
  copyChoices: ByBot<string>;
}

export interface State extends Choices {
  /** Null until first read. */
  scan: Scan | null;
  preferences: Preferences | null;
  systemLocale: string;
  /** Why the manager cannot be reached. The next successful scan clears it. */
  scanProblem: Problem | null;
  /** A failure that belongs to no operation or dialog. */
  problem: Problem | null;
  /** A success message, for a result that the page would not otherwise show. */
  message: Text | null;
  dialog: OpenDialog | null;
  /** The report of Install on all is out of sight, while the user looks at one of its bots. */
  isBulkReportHidden: boolean;
}

export const useStore = create<State>()(
  persist<State, [], [], Choices>(
    () => ({
      page: 'bots',
      selectedId: null,
      tab: null,
      drafts: {},
      patchChoices: {},
      copyChoices: {},
      scan: null,
      preferences: null,
      systemLocale: navigator.language,
      scanProblem: null,
      problem: null,
      message: null,
      dialog: null,
      isBulkReportHidden: false,
    }),
    {
      name: 'choices',
      version: 1,
      storage: createJSONStorage(() => sessionStorage),
      partialize: ({ page, selectedId, tab, drafts, patchChoices, copyChoices }) => ({
        page,
        selectedId,
        tab,
        drafts,
        patchChoices,
        copyChoices,
      }),
    },
  ),
);

export function languageOf({ preferences, systemLocale }: State): Language {
  return resolveLanguage(preferences?.language ?? 'system', systemLocale);
}

/** The id may be that of one of its copies. */
export function findBot({ scan }: State, id: string | null | undefined): Bot | undefined {
  const botId = scan?.installs.find((install) => install.id === id)?.botId ?? id;
  return scan?.bots.find((bot) => bot.id === botId);
}

/** The copy that a bot's page acts on: the one that it loads, or the user's choice if that is unknown. */
export function installOf({ scan, copyChoices }: State, bot: Bot | undefined): Install | undefined {
  const find = (id: string | null | undefined) => scan?.installs.find((install) => install.id === id);
  const chosen = bot && find(copyChoices[bot.id]);
  return chosen?.active === null ? chosen : find(bot?.installId);
}

export function chooseForBot<Key extends 'drafts' | 'patchChoices' | 'copyChoices'>(
  key: Key,
  botId: string,
  value: State[Key][string],
): void {
  useStore.setState((state) => ({ [key]: { ...state[key], [botId]: value } }));
}

function update(change: Partial<State>): void {
  useStore.setState(change);
}

/** Navigating clears the last action's message or problem. */
const navigate = (change: Partial<State>): void => update({ ...change, problem: null, message: null });

export function select(botId: string): void {
  const { selectedId, tab } = useStore.getState();
  navigate({ selectedId: botId, page: 'bots', tab: botId === selectedId ? tab : null });
}

export const showBots = (): void => navigate({ page: 'bots' });
export const showSettings = (): void => navigate({ page: 'settings' });
export const openDialog = (dialog: OpenDialog): void => navigate({ dialog });
export const closeDialog = (): void => update({ dialog: null });
export const hideBulkReport = (isBulkReportHidden: boolean): void => update({ isBulkReportHidden });
export const showTab = (tab: Tab): void => update({ tab });
export const showMessage = (message: Text | null): void => update({ message, problem: null });

export function showProblem(problem: Problem | null): void {
  // The machine's own page already shows that it is offline.
  if (problem?.code === 'connection-lost') return;
  const isDisconnected = problem?.code === 'disconnected' || problem?.code === 'wrong-address';
  update(isDisconnected ? { scanProblem: problem } : { problem, message: null });
}
