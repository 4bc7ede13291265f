import { useState } from 'react';
import type { CardSettings, Install } from '../../app/manager/api';
import { parseSettings } from '../../patches/card/contract/settings';
import { useLanguage } from '../language/text';
import { bridge, useReply } from './manager';
import { rescan } from './scan';
import { showProblem, useStore } from './store';

export interface CardSettingsDraft {
  saved: CardSettings;
  /** What is saved, with the user's changes on top. */
  settings: CardSettings;
  isChanged: boolean;
  change: (set: Partial<CardSettings>) => void;
  /** Resolves to whether the settings are now saved. */
  save: () => Promise<boolean>;
}

/** The draft is shared, so that what was tried in the preview is what the install dialog offers. */
export function useCardSettings(install: Install | undefined): CardSettingsDraft {
  const language = useLanguage();
  const id = install?.id ?? '';
  const scan = useStore((state) => state.scan);
  const draft = useStore((state) => state.drafts[id]);
  const read = useReply('settings', install?.stateDir ? { id } : null, scan);
  const [written, setWritten] = useState<{ over: typeof read; settings: CardSettings }>();

  const stored = read?.ok ? read.value : parseSettings(install ? {} : { language });
  const saved = written && written.over === read ? written.settings : stored;
  const settings = { ...saved, ...draft };
  const isChanged = JSON.stringify(settings) !== JSON.stringify(saved);
  const setDraft = (next: typeof draft) =>
    useStore.setState(({ drafts }) => ({ drafts: { ...drafts, [id]: next } }));

  async function save(): Promise<boolean> {
    if (!isChanged) return true;
    const reply = await bridge.call('settings', { id, set: draft });
    showProblem(reply.ok ? null : reply.problem);
    if (!reply.ok) return false;
    setWritten({ over: read, settings: reply.value });
    setDraft(undefined);
    void rescan();
    return true;
  }

  return { saved, settings, isChanged, change: (set) => setDraft({ ...draft, ...set }), save };
}
