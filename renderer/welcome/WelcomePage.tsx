import { SearchX } from 'lucide-react';
import { useState } from 'react';
import type { Scan } from '../../app/manager/api';
import { ActionButton } from '../install/ActionButton';
import { AdviceNotice, ProblemNotice } from '../install/AdviceNotice';
import { RUNNING } from '../install/headline';
import { COMMON } from '../language/common';
import { text, useText } from '../language/text';
import { Preview } from '../preview';
import { startPractice } from '../state/sources';
import { useStore } from '../state/store';
import { PRACTICE_TASK } from '../state/tasks';
import { Button } from '../ui/Button';
import { Hero } from '../ui/Hero';
import { Notice } from '../ui/Notice';
import { Tabs } from '../ui/Tabs';
import { Searched } from './Searched';

const WORDS = {
  title: text('No Feishu bot found', '未找到飞书机器人'),
  body: text(
    'Add OpenClaw’s folder if it is on this computer. Or try a practice copy, downloaded from npm.',
    '如果本机装有 OpenClaw，请添加它的文件夹；也可以从 npm 下载一份真实插件来练习。',
  ),
  fetching: text(
    'It goes into a scratch folder, and touches nothing else.',
    '它只会存放在临时文件夹中，不影响其他任何内容。',
  ),
  practice: text('Practice', '练习一下'),
  searched: text('Where we looked', '查找过的位置'),
  lookAlike: (name: string) => text(`${name} is a different Feishu plugin`, `${name} 是另一款飞书插件`),
};

export function WelcomePage({ scan }: { scan: Scan }) {
  const t = useText();
  const [tab, setTab] = useState('preview');
  const task = useStore((state) => state.tasks[PRACTICE_TASK]);
  const isFetching = task?.ending === null;
  return (
    <>
      <header className="page-title">
        <h1>{t(COMMON.start)}</h1>
      </header>
      <Hero
        tone="neutral"
        icon={SearchX}
        title={t(isFetching ? RUNNING.practice : WORDS.title)}
        body={t(isFetching ? WORDS.fetching : WORDS.body)}
        busy={isFetching}
        actions={
          <>
            <Button onClick={() => void startPractice()}>{t(WORDS.practice)}</Button>
            <ActionButton action="add-folder" look="primary" />
          </>
        }
      />
      {task?.ending?.problem && <ProblemNotice problem={task.ending.problem} again={task.again} />}
      {scan.lookAlikes.map(({ packageName, version, path, why }) => (
        <Notice key={path} tone="warn" title={t(WORDS.lookAlike(`${packageName} ${version}`))}>
          {t(why)}
          <pre>{path}</pre>
        </Notice>
      ))}
      {scan.warnings.map((warning, index) => (
        <AdviceNotice key={index} advice={warning} />
      ))}
      <Tabs
        chosen={tab}
        onChoose={setTab}
        tabs={[
          { id: 'preview', label: t(COMMON.preview), content: <Preview /> },
          { id: 'searched', label: t(WORDS.searched), content: <Searched places={scan.searched} /> },
        ]}
      />
    </>
  );
}
