import { Eye, RotateCw, ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import type { Install } from '../../app/manager/api';
import { PatchChoice } from '../changes/PatchChoice';
import { ACTIONS } from '../install/ActionButton';
import { nameOf } from '../install/name';
import { COMMON } from '../language/common';
import { text, useText } from '../language/text';
import { SettingChoice } from '../preview/SettingChoice';
import { useCardSettings } from '../state/card-settings';
import { canRestart, chosenPack, install as runInstall } from '../state/operations';
import { closeDialog, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Facts } from './Facts';

const WORDS = {
  install: {
    title: (name: string) => text(`Install on ${name}?`, `安装到“${name}”？`),
    now: text('Install and restart', '安装并重启'),
    later: text('Install, restart later', '安装，稍后重启'),
  },
  update: {
    title: (name: string) => text(`Update ${name}?`, `更新“${name}”？`),
    now: text('Update and restart', '更新并重启'),
    later: text('Update, restart later', '更新，稍后重启'),
  },
  safe: text(
    'One file changes. It is backed up first, and Roll back restores it.',
    '只会改动一个文件。改动前会先备份，点击“回滚”即可还原。',
  ),
  visible: text(
    'Everyone in a chat will see which tools the bot uses. OpenClaw normally hides them.',
    '会话中的所有人都将看到机器人使用了哪些工具。OpenClaw 默认不显示这些。',
  ),
};

export function InstallDialog({ install }: { install: Install }) {
  const t = useText();
  // What the user agrees to is the file as it was when they were asked.
  const [seen] = useState(install.sha256);
  const draft = useCardSettings(install);
  const usesPack = useStore((state) => chosenPack(state, install) !== undefined);
  const kind = install.status === 'outdated' ? 'update' : 'install';
  const asksSettings = install.firstInstall && install.stateDir !== null && !usesPack;
  const restarts = canRestart(install);

  async function confirm(restart: boolean) {
    closeDialog();
    if (!asksSettings || (await draft.save())) await runInstall(install.id, restart, seen);
  }

  return (
    <Dialog
      title={t(WORDS[kind].title(t(nameOf(install))))}
      onSubmit={() => void confirm(restarts)}
      actions={
        <>
          {restarts && <Button onClick={() => void confirm(false)}>{t(WORDS[kind].later)}</Button>}
          <Button look="primary" type="submit" data-autofocus>
            {t(restarts ? WORDS[kind].now : ACTIONS[kind])}
          </Button>
        </>
      }
    >
      <Facts
        facts={[
          { icon: ShieldCheck, words: WORDS.safe },
          restarts && { icon: RotateCw, words: COMMON.interrupts },
          asksSettings && { icon: Eye, words: WORDS.visible },
        ]}
      />
      <PatchChoice install={install} />
      {asksSettings && (
        <>
          <SettingChoice name="toolDetail" draft={draft} />
          <SettingChoice name="language" draft={draft} />
        </>
      )}
    </Dialog>
  );
}
