// The month's calls against Feishu's quota, and the settings that hold them down.
import type { ReactNode } from 'react';
import { FREE_QUOTA } from '../../app/common/quota';
import { text } from '../../app/common/text';
import { formatNumber } from '../../app/common/typed-number';
import type { Bot, Install, Usage } from '../../app/manager/api';
import { ProblemNotice } from '../advice/AdviceNotice';
import { SaveBar } from '../card-settings/SaveBar';
import { Setting } from '../card-settings/Setting';
import { useText } from '../language/text';
import { useCardSettings } from '../state/card-settings';
import { Section } from '../ui/Section';
import { MonthChart } from './MonthChart';
import './Calls.css';

const WORDS = {
  title: text('Feishu calls and the budget', '飞书调用与预算'),
  each: (calls: number) => text(`A reply takes about ${calls} calls.`, `平均每次回复调用 ${calls} 次。`),
  shared: text(
    `The card’s calls are counted, with your tests and samples. Other apps and the plugin’s own calls are not, though they share the free plan’s ${formatNumber(FREE_QUOTA)} a month.`,
    `这里统计卡片的调用，以及你做的测试和示例。其他应用和插件自身的调用不在其中，但同样占用免费版每月 ${formatNumber(FREE_QUOTA)} 次的额度。`,
  ),
};

interface Props {
  bot: Bot;
  install: Install;
  usage: Usage;
  /** Further rows. */
  children: ReactNode;
}

export function Calls({ bot, install, usage, children }: Props) {
  const t = useText();
  const draft = useCardSettings(bot, ['pace', 'monthlyBudget']);
  const { calls, turns } = usage.total;
  return (
    <>
      <Section title={t(WORDS.title)} hint={t(WORDS.shared)}>
        <li>
          <div className="calls">
            <div className="stack">
              <MonthChart usage={usage} />
              {turns > 0 && <p className="muted small">{t(WORDS.each(Math.round(calls / turns)))}</p>}
            </div>
            {draft.saved && (
              <div className="stack">
                <Setting name="monthlyBudget" draft={draft} />
                <Setting name="pace" draft={draft} />
                <SaveBar draft={draft} install={install} />
              </div>
            )}
          </div>
        </li>
        {children}
      </Section>
      {draft.problem && <ProblemNotice problem={draft.problem} install={install} />}
    </>
  );
}
