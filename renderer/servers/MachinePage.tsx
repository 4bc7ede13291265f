import { CircleCheck, LoaderCircle, SearchX, Unplug } from 'lucide-react';
import { sentences, text } from '../../app/common/text';
import type { Machine, Scan } from '../../app/manager/api';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { isOn } from '../state/machines';
import { openDialog } from '../state/store';
import { Button } from '../ui/Button';
import { Hero, type HeroProps } from '../ui/Hero';
import { Row, Section } from '../ui/Section';
import { OfflineActions } from './OfflineActions';
import { KINDS, SERVER_WORDS, STATES } from './words';
import './servers.css';

const WORDS = {
  connecting: text('Its bots are listed as soon as it answers.', '收到回应后就会列出它的机器人。'),
  online: text(
    'Its bots are in the list: under its name, or at the top if they need attention.',
    '它的机器人列在它的名称下方；需要处理的则列在最上面。',
  ),
  noBot: text('No Feishu bot found here', '这里没有找到飞书机器人'),
  noBotBody: text(
    'This account has no OpenClaw that talks to Feishu. Add the server as root, or as the user who runs the bot.',
    '此账户下没有连接飞书的 OpenClaw。请用 root 或运行机器人的那个用户添加服务器。',
  ),
  continues: text('The work goes on without you', '操作仍在那边继续'),
  continuesBody: text(
    'What had begun finishes there, and rolls back if it must. The app keeps trying, and will show how it ended.',
    '已经开始的操作会在那边完成，必要时自动回滚。应用会持续尝试连接，并在连上后显示结果。',
  ),
  thisServer: text('This server', '此服务器'),
  forgetBody: text(
    'Take it off the list, and choose what stays on it.',
    '将它移出列表，并选择是否清理服务器上的内容。',
  ),
  detail: text('Details', '详情'),
};

function heroOf({ state, problem, wasBusy }: Machine, hasBots: boolean): HeroProps {
  if (problem) {
    const body = sentences(problem.what, wasBusy && problem.transient ? WORDS.continuesBody : problem.next);
    return { tone: 'warn', icon: Unplug, title: wasBusy ? WORDS.continues : STATES.offline, body };
  }
  if (state === 'connecting')
    return { tone: 'info', icon: LoaderCircle, busy: true, title: STATES.connecting, body: WORDS.connecting };
  return hasBots
    ? { tone: 'good', icon: CircleCheck, title: STATES.online, body: WORDS.online }
    : { tone: 'neutral', icon: SearchX, title: WORDS.noBot, body: WORDS.noBotBody };
}

export function MachinePage({ machine, scan }: { machine: Machine; scan: Scan }) {
  const t = useText();
  const { id, kind, name, within, lastSeen, problem } = machine;
  const hasBots = scan.bots.some((bot) => isOn(machine, bot.id));
  return (
    <>
      <header className="page-title">
        <h1 className="clipped">{name}</h1>
        <p className="clipped muted small">
          {t(KINDS[kind][1])}
          {within !== null && ` · ${within}`}
          {lastSeen !== null && (
            <>
              {` · ${t(SERVER_WORDS.lastSeen)}`}
              <Time at={lastSeen} />
            </>
          )}
        </p>
      </header>
      <Hero {...heroOf(machine, hasBots)} actions={<OfflineActions machine={machine} />} />
      {problem?.report && (
        <details>
          <summary>{t(WORDS.detail)}</summary>
          <pre className="host-key">{problem.report}</pre>
        </details>
      )}
      {kind === 'ssh' && (
        <Section title={t(WORDS.thisServer)}>
          <Row title={t(WORDS.forgetBody)}>
            <Button onClick={() => openDialog({ type: 'forget-server', machineId: id })}>
              {t(SERVER_WORDS.forget)}
            </Button>
          </Row>
        </Section>
      )}
    </>
  );
}
