// A bot's everyday page. It holds counts and states, and no text of any message.
import { Gauge } from 'lucide-react';
import { useMemo, useState } from 'react';
import { sentences, text } from '../../app/common/text';
import { formatNumber } from '../../app/common/typed-number';
import type { Bot, FeishuPlan, Install, Usage } from '../../app/manager/api';
import { outlookOf } from '../../app/manager/usage-words';
import { ProblemNotice } from '../advice/AdviceNotice';
import { useText } from '../language/text';
import { useMinuteTick } from '../state/clock';
import { useStored } from '../state/manager';
import { showProblem } from '../state/store';
import { Row, Section } from '../ui/Section';
import { BotRow } from './BotRow';
import { Calls } from './Calls';
import { Details } from './Details';
import { FileRow } from './FileRow';
import { KeepOn } from './KeepOn';
import { PlanRow } from './PlanRow';
import { Replies } from './Replies';
import './Overview.css';

const COUNTS_SINCE_REVISION = 2;

const WORDS = {
  lastSteps: text('Two last things', '最后两件事'),
  glance: text('At a glance', '一览'),
  calls: (calls: number) =>
    text(`Feishu calls this month: ${formatNumber(calls)}`, `本月飞书调用：${formatNumber(calls)} 次`),
};

function QuotaRow({ usage, install }: { usage: Usage; install: Install }) {
  const t = useText();
  const isRefused = install.situation.findings.some(({ code }) => code === 'quota-spent');
  const { isWarning, remarks } = outlookOf(usage, isRefused);
  const outlook = t(sentences(...remarks));
  return (
    <Row
      icon={<Gauge data-tone={isWarning ? 'warn' : 'good'} aria-hidden />}
      title={t(WORDS.calls(usage.total.calls))}
      detail={
        isWarning ? (
          <strong className="overview-warning" data-tone="warn">
            {outlook}
          </strong>
        ) : (
          outlook
        )
      }
    />
  );
}

interface CountedProps {
  bot: Bot;
  install: Install;
  usage: Usage;
  onAnswer: (plan: FeishuPlan) => void;
}

function WithCounts({ bot, install, usage, onAnswer }: CountedProps) {
  const t = useText();
  // The two stay on top until the tab is left, so that answering one does not take the other away.
  const [wasUnanswered] = useState(usage.plan === null);
  const asks = wasUnanswered && install.patch?.by === 'us';
  const plan = <PlanRow usage={usage} onAnswer={onAnswer} />;
  return (
    <>
      {asks && (
        <div className="last-steps">
          <Section title={t(WORDS.lastSteps)}>
            <KeepOn bot={bot} />
            {plan}
          </Section>
        </div>
      )}
      <div className="glance">
        <Replies usage={usage} isCounting={(install.runningRevision ?? 0) >= COUNTS_SINCE_REVISION} />
        <Section title={t(WORDS.glance)} hideTitle>
          <BotRow bot={bot} install={install} />
          <FileRow install={install} />
          <QuotaRow usage={usage} install={install} />
          {!asks && <KeepOn bot={bot} />}
        </Section>
      </div>
      <Calls bot={bot} install={install} usage={usage}>
        {!asks && plan}
      </Calls>
    </>
  );
}

export function Overview({ bot, install }: { bot: Bot; install: Install | undefined }) {
  const t = useText();
  const { id } = bot;
  const isRealBot = bot.stateDir !== null && !bot.practice;
  const isCounted = isRealBot && install && (install.patch?.by === 'us' || !install.firstInstall);
  const tick = useMinuteTick();
  const refreshKey = useMemo(() => [install, tick], [install, tick]);
  const [usage, save] = useStored('usage', isCounted ? { id } : null, refreshKey);
  const answer = (plan: FeishuPlan) =>
    void save({ id, plan }).then((reply) => showProblem(reply.ok ? null : reply.problem));

  const isLoading = isCounted && !usage;
  return (
    <>
      {usage?.ok === false && <ProblemNotice problem={usage.problem} install={install} />}
      {install && usage?.ok ? (
        <WithCounts bot={bot} install={install} usage={usage.value} onAnswer={answer} />
      ) : (
        !isLoading && (
          <Section title={t(WORDS.glance)} hideTitle>
            {install && isRealBot && <BotRow bot={bot} install={install} />}
            {install && <FileRow install={install} />}
            {isRealBot && <KeepOn bot={bot} />}
          </Section>
        )
      )}
      <Details bot={bot} install={install} />
    </>
  );
}
