// Tells those who had "Keep watch" switched on in an earlier release that it is gone, and offers "Keep it on".
import { X } from 'lucide-react';
import { useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { sentences, text } from '../../app/common/text';
import type { Bot } from '../../app/manager/api';
import { nameOf } from '../labels/bot-name';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { bridge } from '../state/manager';
import { setPreferences } from '../state/preferences';
import { installOf, showMessage, showProblem, useStore, type State } from '../state/store';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';

const WORDS = {
  title: text('“Keep watch” has been removed', '“持续守护”已移除'),
  body: text(
    'This app no longer starts at login. Use “Keep it on”, on each bot’s page: it puts the card back after an update and restarts the bot once it is idle, even with this app closed.',
    '本应用不再于登录时启动。请改用各机器人页面的“自动保持”：它会在更新后装回卡片，并在机器人空闲时重启，关闭本应用也不影响。',
  ),
  question: (bots: Bot[]) => {
    const names = bots.map(nameOf);
    return text(
      `Switch it on for ${names.map(({ en }) => en).join(', ')}?`,
      `要为以下机器人开启吗：${names.map(({ zh }) => zh).join('、')}？`,
    );
  },
  accept: text('Switch on “Keep it on”', '开启“自动保持”'),
  done: text('“Keep it on” is switched on.', '“自动保持”已开启。'),
};

/** The bots that have a card, or had one until an update removed it. */
function botsWithCard(state: State): Bot[] {
  return (state.scan?.bots ?? []).filter((bot) => {
    const install = installOf(state, bot);
    return bot.stateDir !== null && !bot.practice && (install?.patch || install?.lost);
  });
}

const dismiss = () => setPreferences({ keepWatch: false });

/** One bot that fails does not hold up the others. The notice then stays, for another try. */
async function switchKeepOn(bots: Bot[]): Promise<void> {
  const problems = [];
  for (const { id } of bots) {
    const reply = await bridge.call('keepOn', { id, on: true });
    if (!reply.ok) problems.push(reply.problem);
  }
  if (problems[0]) return showProblem(problems[0]);
  showMessage(WORDS.done);
  await dismiss();
}

export function KeepWatchNotice() {
  const t = useText();
  const isDue = useStore((state) => state.scan !== null && state.preferences?.keepWatch);
  const bots = useStore(useShallow(botsWithCard));
  const [isSaving, setSaving] = useState(false);
  if (!isDue) return null;

  function accept() {
    setSaving(true);
    void switchKeepOn(bots).finally(() => setSaving(false));
  }

  return (
    <Notice
      tone="info"
      title={t(WORDS.title)}
      actions={
        <>
          {bots.length > 0 && (
            <Button disabled={isSaving} onClick={accept}>
              {t(WORDS.accept)}
            </Button>
          )}
          <Button look="quiet" icon={X} label={t(COMMON.dismiss)} onClick={() => void dismiss()} />
        </>
      }
    >
      {t(bots.length > 0 ? sentences(WORDS.body, WORDS.question(bots)) : WORDS.body)}
    </Notice>
  );
}
