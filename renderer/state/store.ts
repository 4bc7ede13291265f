// All that the window knows. The other files of this folder change it; components only read it.
import { create } from 'zustand';
import type { CardSettings, Install, Preferences, Problem, Scan, Text } from '../../app/manager/api';
import type { PackSource } from './sources';
import type { Task } from './tasks';

export type Tab = 'preview' | 'changes' | 'test' | 'backups' | 'details';

export type OpenDialog =
  | { type: 'install' | 'restart' | 'remove'; id: string }
  | { type: 'remove-all' }
  | { type: 'add-folder'; path?: string }
  | { type: 'import-pack'; source?: PackSource };

export interface State {
  /** Null until first read. */
  scan: Scan | null;
  preferences: Preferences | null;
  systemLocale: string;
  /** Why the last scan failed. */
  scanProblem: Problem | null;
  /** A failure that belongs to no task or dialog. */
  problem: Problem | null;
  /** Word that something went well, where the page would not show it. */
  news: Text | null;
  page: 'installs' | 'settings';
  selectedId: string | null;
  tab: Tab;
  dialog: OpenDialog | null;
  /** By install: the last thing that the user set going. */
  tasks: Record<string, Task | undefined>;
  /** By install: card settings tried in the preview and not yet saved. */
  drafts: Record<string, Partial<CardSettings> | undefined>;
  /** By install: the imported pack chosen in place of our own patch. */
  packChoices: Record<string, string | undefined>;
}

export const useStore = create<State>(() => ({
  scan: null,
  preferences: null,
  systemLocale: navigator.language,
  scanProblem: null,
  problem: null,
  news: null,
  page: 'installs',
  selectedId: null,
  tab: 'preview',
  dialog: null,
  tasks: {},
  drafts: {},
  packChoices: {},
}));

export const findInstall = ({ scan }: State, id: string | null | undefined): Install | undefined =>
  scan?.installs.find((install) => install.id === id);

export const select = (id: string): void =>
  useStore.setState({ selectedId: id, page: 'installs', news: null });
export const showTab = (tab: Tab): void => useStore.setState({ tab });
export const showInstalls = (): void => useStore.setState({ page: 'installs' });
export const showSettings = (): void => useStore.setState({ page: 'settings' });
export const openDialog = (dialog: OpenDialog): void => useStore.setState({ dialog, news: null });
export const closeDialog = (): void => useStore.setState({ dialog: null });
export const showProblem = (problem: Problem | null): void => useStore.setState({ problem, news: null });
export const showNews = (news: Text | null): void => useStore.setState({ news, problem: null });
