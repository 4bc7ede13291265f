import type { Install } from '../../app/manager/api';
import { Changes } from '../changes';
import { Activity } from '../history/Activity';
import { Backups } from '../history/Backups';
import { COMMON } from '../language/common';
import { text, useText } from '../language/text';
import { Preview } from '../preview';
import { endPractice } from '../state/sources';
import { showTab, useStore, type Tab } from '../state/store';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import { Tabs, type TabSpec } from '../ui/Tabs';
import { Details } from './Details';
import { nameOf } from './name';
import { Status } from './Status';
import { TestMessage } from './TestMessage';

const WORDS = {
  plugin: (version: string) => text(`Feishu plugin ${version}`, `飞书插件 ${version}`),
  agents: (names: string[]) =>
    text(`${names.length > 1 ? 'agents' : 'agent'} ${names.join(', ')}`, `智能体 ${names.join('、')}`),
  practice: text('This is only practice', '这只是练习'),
  practiceBody: text(
    'A real plugin in a scratch folder, with no bot behind it. Try anything.',
    '这是放在临时文件夹中的真实插件，不连接任何机器人，可以放心尝试。',
  ),
  changes: text('Changes', '改动'),
  test: text('Test message', '测试消息'),
  backups: text('Backups and activity', '备份与记录'),
  details: text('Details', '详情'),
};

export function InstallPage({ install }: { install: Install }) {
  const t = useText();
  const tab = useStore((state) => state.tab);
  const { version, agents, practice } = install;
  const canBeTested =
    install.status === 'patched' && install.patch?.by === 'us' && install.active !== false && !practice;
  const facts = [WORDS.plugin(version), ...(agents.length > 0 ? [WORDS.agents(agents)] : [])];

  const tabs: TabSpec<Tab>[] = [
    { id: 'preview', label: t(COMMON.preview), content: <Preview install={install} /> },
    { id: 'changes', label: t(WORDS.changes), content: <Changes install={install} /> },
    { id: 'test', label: t(WORDS.test), content: <TestMessage install={install} /> },
    {
      id: 'backups',
      label: t(WORDS.backups),
      content: (
        <>
          <Backups install={install} />
          <Activity install={install} />
        </>
      ),
    },
    { id: 'details', label: t(WORDS.details), content: <Details install={install} /> },
  ];

  return (
    <>
      <header className="page-title">
        <h1 className="clipped">{t(nameOf(install))}</h1>
        <p className="clipped muted small">{facts.map(t).join(' · ')}</p>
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
      <Status install={install} />
      <Tabs tabs={tabs.filter(({ id }) => id !== 'test' || canBeTested)} chosen={tab} onChoose={showTab} />
    </>
  );
}
