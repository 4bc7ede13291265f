import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { text } from '../../app/common/text';
import type { Bot, Install } from '../../app/manager/api';
import type { SettingKey } from '../../patches/card/contract/settings';
import { ProblemNotice } from '../advice/AdviceNotice';
import { useText } from '../language/text';
import type { CardSettingsDraft } from '../state/card-settings';
import { SaveBar } from './SaveBar';
import { Setting } from './Setting';
import './SettingsPanel.css';

const COMMON_CHOICES: SettingKey[] = ['toolDetail', 'language', 'panel'];
const FURTHER_CHOICES: SettingKey[] = ['stopButton', 'notifyAfter', 'footer', 'pace', 'monthlyBudget'];

const WORDS = {
  title: text('Card settings', '卡片设置'),
  more: text('More settings', '更多设置'),
  unread: text('This bot’s settings cannot be read.', '无法读取此机器人的设置。'),
};

interface Props {
  draft: CardSettingsDraft;
  bot: Bot | undefined;
  install: Install | undefined;
}

export function SettingsPanel({ draft, bot, install }: Props) {
  const t = useText();
  const { saved, problem } = draft;
  const [opensOnMistake] = useState(draft.mistake !== undefined);
  const belongsToBot = Boolean(bot?.stateDir);
  const settings = (names: SettingKey[]) =>
    names.map((name) => <Setting key={name} name={name} draft={draft} />);
  return (
    <section className="card-settings" aria-label={t(WORDS.title)}>
      {/* Hidden until read, so that defaults are never mistaken for the bot's settings. */}
      {(saved || !belongsToBot) && (
        <div className="card-settings-list">
          {settings(COMMON_CHOICES)}
          <details
            open={opensOnMistake}
            onToggle={({ currentTarget }) => {
              if (currentTarget.open) currentTarget.scrollIntoView({ block: 'nearest' });
            }}
          >
            <summary>
              <ChevronRight aria-hidden />
              {t(WORDS.more)}
            </summary>
            {settings(FURTHER_CHOICES)}
          </details>
        </div>
      )}
      {problem && !saved && <p className="muted">{t(WORDS.unread)}</p>}
      {problem && (
        <ProblemNotice problem={problem} install={install} again={saved && (() => void draft.save())} />
      )}
      {saved && <SaveBar draft={draft} install={install} />}
    </section>
  );
}
