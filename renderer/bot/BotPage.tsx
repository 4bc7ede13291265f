import { useState } from 'react';
import { text } from '../../app/common/text';
import type { Bot, Install } from '../../app/manager/api';
import { Changes } from '../changes';
import { FeishuTest } from '../feishu/FeishuTest';
import { TestMessage } from '../feishu/TestMessage';
import { Activity } from '../history/Activity';
import { Backups } from '../history/Backups';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { Overview } from '../overview/Overview';
import { Preview } from '../preview';
import { useReply } from '../state/manager';
import { endPractice } from '../state/sources';
import { installOf, showTab, useStore, type Tab } from '../state/store';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import { Tabs, type TabSpec } from '../ui/Tabs';
import { nameOf } from '../labels/bot-name';
import { Status } from './Status';

const WORDS = {
  plugin: (version: string) => text(`Feishu plugin ${version}`, `飞书插件 ${version}`),
  agents: (names: string[]) =>
    text(`${names.length > 1 ? 'agents' : 'agent'} ${names.join(', ')}`, `智能体 ${names.join('、')}`),
  practice: text('This is only practice', '这只是练习'),
  practiceBody: text(
    'A real plugin in a scratch folder, with no bot behind it. Try anything.',
    '这是放在临时文件夹中的真实插件，不连接任何机器人，可以放心尝试。',
  ),
  overview: text('Overview', '概览'),
  changes: text('Changes', '改动'),
  test: text('Test', '测试'),
  backups: text('Backups and activity', '备份与记录'),
};

/**
 * Runs `doctor` in the background. Only it checks the bot's connection, other plugins' hooks and who is paired, and
 * the next scan includes the results. It does not repeat checks whose results are cached.
 */
function useDoctor(bot: Bot, install: Install | undefined): void {
  const codes = install?.situation.findings.map(({ code }) => code);
  const refreshKey = JSON.stringify([install?.gateway, install?.connection, codes]);
  useReply('doctor', install && !bot.practice ? { id: install.id, cached: true } : null, refreshKey);
}

export function BotPage({ bot }: { bot: Bot }) {
  const t = useText();
  const tab = useStore((state) => state.tab);
  const install = useStore((state) => installOf(state, bot));
  const { agents, practice } = bot;
  useDoctor(bot, install);
  const Test = install?.status === 'patched' && install.patch?.by === 'us' ? TestMessage : FeishuTest;
  const hasHadCard = install && !practice && (install.patch !== null || !install.firstInstall);
  // Decided once, so that the tab does not change under the user when someone else installs.
  const [openingTab] = useState<Tab>(hasHadCard ? 'overview' : 'preview');
  const facts = [install && WORDS.plugin(install.version), agents.length > 0 && WORDS.agents(agents)];

  const tabs: (TabSpec<Tab> | false | undefined)[] = [
    { id: 'overview', label: t(WORDS.overview), content: <Overview bot={bot} install={install} /> },
    { id: 'preview', label: t(COMMON.preview), content: <Preview bot={bot} /> },
    install && { id: 'changes', label: t(WORDS.changes), content: <Changes install={install} /> },
    install &&
      bot.stateDir !== null &&
      !practice && { id: 'test', label: t(WORDS.test), content: <Test bot={bot} install={install} /> },
    install && {
      id: 'backups',
      label: t(WORDS.backups),
      content: (
        <>
          <Backups bot={bot} install={install} />
          <Activity install={install} />
        </>
      ),
    },
  ];

  return (
    <>
      <header className="page-title">
        <h1 className="clipped">{t(nameOf(bot))}</h1>
        <p className="clipped muted small">{facts.flatMap((fact) => (fact ? t(fact) : [])).join(' · ')}</p>
      </header>
      {practice && (
        <Notice
          tone="info"
          title={t(WORDS.practice)}
          actions={<Button onClick={() => void endPractice()}>{t(COMMON.endPractice)}</Button>}
        >
          {t(WORDS.practiceBody)}
        </Notice>
      )}
      <Status bot={bot} install={install} />
      <Tabs tabs={tabs.flatMap((spec) => spec || [])} chosen={tab ?? openingTab} onChoose={showTab} />
    </>
  );
}
