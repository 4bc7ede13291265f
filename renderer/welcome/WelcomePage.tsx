import { SearchX } from 'lucide-react';
import { useState } from 'react';
import { text } from '../../app/common/text';
import type { Scan } from '../../app/manager/api';
import { ActionButton } from '../advice/ActionButton';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { OutcomeNotices } from '../operation/Outcome';
import { running } from '../operation/Running';
import { Preview } from '../preview';
import { SERVER_WORDS } from '../servers/words';
import { isRunning } from '../state/operations';
import { startPractice } from '../state/sources';
import { openDialog } from '../state/store';
import { Button } from '../ui/Button';
import { Hero, type HeroProps } from '../ui/Hero';
import { Tabs } from '../ui/Tabs';
import { SearchedPlaces } from './SearchedPlaces';

const WORDS = {
  title: text('No Feishu bot found', '未找到飞书机器人'),
  purpose: text(
    'One live card for each of your Feishu bot’s replies',
    '让飞书机器人的每次回复，都是一张实时卡片',
  ),
  purposeBody: text(
    'This app adds the card to a bot that runs on OpenClaw, keeps it on, and can always take it off again.',
    '本应用为运行在 OpenClaw 上的机器人安装卡片，让它保持生效，也可以随时回滚。',
  ),
  body: text(
    'Add OpenClaw’s folder if it is on this computer, or the server that it runs on. Or practise on a spare copy first.',
    '如果本机装有 OpenClaw，请添加它的文件夹；如果它在服务器上，请添加服务器。也可以先下载一份副本来练习。',
  ),
  practice: text('Practice', '练习一下'),
  searched: text('Where we looked', '查找过的位置'),
};

export function WelcomePage({ scan }: { scan: Scan }) {
  const t = useText();
  const [tab, setTab] = useState('preview');
  const { operation } = scan;
  const idleStatus: HeroProps = {
    tone: 'neutral',
    icon: SearchX,
    title: WORDS.title,
    body: WORDS.body,
    actions: (
      <>
        <Button onClick={() => void startPractice()}>{t(WORDS.practice)}</Button>
        <Button onClick={() => openDialog({ type: 'add-server' })}>{t(SERVER_WORDS.add)}</Button>
        <ActionButton action="add-folder" look="primary" />
      </>
    ),
  };
  return (
    <>
      <header className="page-purpose">
        <h1>{t(WORDS.purpose)}</h1>
        <p className="muted">{t(WORDS.purposeBody)}</p>
      </header>
      <Hero {...(isRunning(operation) ? running(operation) : idleStatus)} />
      {operation && <OutcomeNotices operation={operation} />}
      <Tabs
        chosen={tab}
        onChoose={setTab}
        tabs={[
          { id: 'preview', label: t(COMMON.preview), content: <Preview /> },
          { id: 'searched', label: t(WORDS.searched), content: <SearchedPlaces places={scan.searched} /> },
        ]}
      />
    </>
  );
}
