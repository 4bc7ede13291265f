import { Eye, FlaskConical, RotateCw, ShieldCheck, SlidersHorizontal } from 'lucide-react';
import { useState } from 'react';
import { OUR_PATCH } from '../../app/common/patch-id';
import { text } from '../../app/common/text';
import type { Bot, Install } from '../../app/manager/api';
import { Setting } from '../card-settings/Setting';
import { PatchChoice } from '../changes/PatchChoice';
import { ACTIONS } from '../advice/ActionButton';
import { nameOf } from '../labels/bot-name';
import { restartCost } from '../labels/restart-cost';
import { useText } from '../language/text';
import { clearSavedDraft, useDialogSettings } from '../state/card-settings';
import { canRestart, chosenPatch, install as runInstall } from '../state/operations';
import { chooseForBot, closeDialog, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { DialogProblem } from '../advice/DialogProblem';
import { Facts } from '../ui/Facts';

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
    'One file changes. It is backed up first, and you can always roll back.',
    '只会改动一个文件。改动前会先备份，随时可以回滚。',
  ),
  checks: text(
    'This version is new to the app, so the card is first tried on a spare copy. That takes about half a minute.',
    '本应用尚未见过此版本，会先在临时副本上试用卡片，大约需要半分钟。',
  ),
  saves: text(
    'The card settings that you chose in the preview are saved too.',
    '你在预览中选择的卡片设置也会一并保存。',
  ),
  visible: text(
    'Everyone in a chat will see which tools the bot uses. OpenClaw normally hides them.',
    '会话中的所有人都将看到机器人使用了哪些工具。OpenClaw 默认不显示这些。',
  ),
};

export function InstallDialog({ bot, install }: { bot: Bot; install: Install }) {
  const t = useText();
  // What the user agrees to is the file as it was when they were asked.
  const [seen] = useState(install.sha256);
  const draft = useDialogSettings(bot);
  const [asksBudget] = useState(draft.mistake !== undefined);
  const [picked, pick] = useState<string>();
  const patchId = useStore((state) =>
    chosenPatch(picked ? { ...state, patchChoices: { [bot.id]: picked } } : state, install),
  );
  const kind = install.status === 'outdated' ? 'update' : 'install';
  const hasSettings = patchId === OUR_PATCH && bot.stateDir !== null;
  const settings = hasSettings && Object.keys(draft.changes).length > 0 ? draft.changes : undefined;
  const asksSettings = hasSettings && install.firstInstall;
  const restarts = canRestart(install);
  const isBlocked = hasSettings && draft.mistake !== undefined;

  async function confirm(restart: boolean) {
    if (isBlocked) return;
    closeDialog();
    // Kept from here on, so that an install that fails can be tried again as it was.
    draft.keep();
    if (picked) chooseForBot('patchChoices', bot.id, picked);
    const isDone = await runInstall(install, { seen, restart, patchId, ...(settings && { settings }) });
    if (isDone && settings) clearSavedDraft(bot.id, draft.settings);
  }

  return (
    <Dialog
      title={t(WORDS[kind].title(t(nameOf(bot))))}
      onSubmit={() => void confirm(restarts)}
      actions={
        <>
          {restarts && (
            <Button disabled={isBlocked} onClick={() => void confirm(false)}>
              {t(WORDS[kind].later)}
            </Button>
          )}
          <Button look="primary" type="submit" disabled={isBlocked} data-autofocus>
            {t(restarts ? WORDS[kind].now : ACTIONS[kind])}
          </Button>
        </>
      }
    >
      <Facts
        facts={[
          { icon: ShieldCheck, words: WORDS.safe },
          patchId === OUR_PATCH && !install.support && { icon: FlaskConical, words: WORDS.checks },
          restarts && { icon: RotateCw, words: restartCost(bot) },
          !asksSettings && settings !== undefined && { icon: SlidersHorizontal, words: WORDS.saves },
          asksSettings && { icon: Eye, words: WORDS.visible },
        ]}
      />
      <PatchChoice install={install} value={patchId} onChange={pick} />
      {hasSettings && <DialogProblem problem={draft.problem} />}
      {asksSettings && draft.saved && (
        <>
          <Setting name="toolDetail" draft={draft} />
          <Setting name="language" draft={draft} />
        </>
      )}
      {hasSettings && asksBudget && <Setting name="monthlyBudget" draft={draft} />}
    </Dialog>
  );
}
