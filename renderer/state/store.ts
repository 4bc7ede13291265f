// All that the window knows. The other files of this folder change it; components only read it.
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

export type Tab = 'preview' | 'changes' | 'test' | 'usage' | 'keep-on' | 'backups' | 'details';

/** A path on the manager's machine, or what a browser holds: a zip, or a folder's files. */
export type PackSource = string | File | File[];

/** `id` is a bot's. */
export type OpenDialog =
  | { type: 'install' | 'restart' | 'sample'; id: string }
  | { type: 'fix'; id: string; fix: Fix }
  | { type: 'remove'; id: string; copyId?: string }
  | { type: 'remove-all' | 'install-all' }
  | { type: 'add-server'; address?: ServerAddress }
  | { type: 'forget-server'; machineId: string }
  | { type: 'add-folder'; path?: string }
  | { type: 'import-pack'; source?: PackSource };

type ByBot<Value> = Record<string, Value | undefined>;

/** What the user has chosen in this window. It survives a reload. */
interface Choices {
  page: 'bots' | 'settings';
  /** A bot's id. */
  selectedId: string | null;
  tab: Tab;
  /** Card settings tried in the preview and not yet saved. */
  drafts: ByBot<Partial<CardSettings>>;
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
  /** Why the manager cannot be asked. It goes with the next scan that works. */
  scanProblem: Problem | null;
  /** A failure that belongs to no operation or dialog. */
  problem: Problem | null;
  /** Word that something went well, where the page would not show it. */
  message: Text | null;
  dialog: OpenDialog | null;
}

export const useStore = create<State>()(
  persist<State, [], [], Choices>(
    () => ({
      page: 'bots',
      selectedId: null,
      tab: 'preview',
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
    }),
    {
      name: 'choices',
      version: 1,
      storage: createJSONStorage(() => sessionStorage),
      partialize: ({ page, selectedId, tab, drafts, patchChoices, copyChoices }) => ({
        ...{ page, selectedId, tab },
        ...{ drafts, patchChoices, copyChoices },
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

/** The copy that a bot's page acts on: the one that it loads, or among copies in doubt the user's choice. */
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

/** What was said of the last thing done goes when the user moves on. */
const moveOn = (change: Partial<State>): void =>
  void useStore.setState({ ...change, problem: null, message: null });

export const select = (botId: string): void => moveOn({ selectedId: botId, page: 'bots' });
export const showBots = (): void => moveOn({ page: 'bots' });
export const showSettings = (): void => moveOn({ page: 'settings' });
export const openDialog = (dialog: OpenDialog): void => moveOn({ dialog });
export const closeDialog = (): void => void useStore.setState({ dialog: null });
export const showTab = (tab: Tab): void => void useStore.setState({ tab });
export const showMessage = (message: Text | null): void => void useStore.setState({ message, problem: null });

export function showProblem(problem: Problem | null): void {
  // That machine's page says so, for as long as it is true.
  if (problem?.code === 'connection-lost') return;
  const isCutOff = problem?.code === 'disconnected' || problem?.code === 'wrong-address';
  useStore.setState(isCutOff ? { scanProblem: problem } : { problem, message: null });
}
