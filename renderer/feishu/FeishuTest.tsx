// "Test with Feishu" and "Send me a sample", and how the last of them went for each account.
import { Check, History, LoaderCircle, X } from 'lucide-react';
import { sentences, text } from '../../app/common/text';
import type { Bot, Finding, Install, LastFeishuTest, Person } from '../../app/manager/api';
import { AdviceNotice, ProblemNotice } from '../advice/AdviceNotice';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { useReply } from '../state/manager';
import { openDialog } from '../state/store';
import { Button } from '../ui/Button';
import { Row, Section } from '../ui/Section';
import { ButtonTest } from './ButtonTest';
import { startFeishuTest, useTestRun } from '../state/test-runs';
import { ASKING, costOf, nameOfPerson, SAMPLE } from '../labels/feishu-test';

const WORDS = {
  title: text('Try the card on the real Feishu', '在真实的飞书上试用卡片'),
  test: text('Test with Feishu', '用飞书测试'),
  testTitle: text('Will Feishu take the card?', '飞书能接受卡片吗？'),
  testBody: text(
    'Checks the app’s secret and scopes, and sends nothing to any chat.',
    '检查应用的密钥和权限，不会向任何会话发送消息。',
  ),
  sampleTitle: text('How does it look in Feishu?', '在飞书里是什么样子？'),
  sampleBody: text(
    'Plays a sample card to one person whom you choose, with a button that tests whether clicks reach the bot.',
    '向你选定的一个人演示一张示例卡片，其中的按钮可以测试机器人能否收到点击。',
  ),
  playing: text('Playing the sample in Feishu…', '正在飞书中演示示例…'),
  passed: text('Feishu takes the card', '飞书可以接受卡片'),
  failed: text('The test did not pass', '测试未通过'),
  missedSince: text('The test passed, but a later reply had no card', '测试曾通过，但之后有回复没有使用卡片'),
  workedSince: text(
    'The card has worked since a test that did not pass',
    '测试曾未通过，但之后卡片已正常使用',
  ),
  account: (name: string) => text(`Account “${name}”`, `账号“${name}”`),
  sent: text('The sample was sent', '示例已发送'),
  sentTo: (name: string) => text(`The sample went to ${name}`, `示例已发送给 ${name}`),
  notSent: text('The sample did not play to its end', '示例未能完整演示'),
  used: (calls: number) => text(`Calls used: ${calls}`, `消耗调用 ${calls} 次`),
};

function titleOf({ kind, passed, contradicted }: LastFeishuTest, to?: Person) {
  if (contradicted) return passed ? WORDS.missedSince : WORDS.workedSince;
  if (kind === 'test') return passed ? WORDS.passed : WORDS.failed;
  if (!passed) return WORDS.notSent;
  return to ? WORDS.sentTo(nameOfPerson(to)) : WORDS.sent;
}

function ResultIcon({ test: { passed, contradicted } }: { test: LastFeishuTest }) {
  if (contradicted) return <History aria-hidden />;
  return passed ? <Check data-tone="good" aria-hidden /> : <X data-tone="bad" aria-hidden />;
}

function TestResult({ test, to, hasAccounts }: { test: LastFeishuTest; to?: Person; hasAccounts: boolean }) {
  const t = useText();
  return (
    <Row
      icon={<ResultIcon test={test} />}
      title={<strong role="status">{t(titleOf(test, to))}</strong>}
      detail={hasAccounts ? t(WORDS.account(test.account)) : undefined}
    >
      <span className="muted small">
        {t(WORDS.used(test.calls))} · <Time at={test.at} />
      </span>
    </Row>
  );
}

const isSame = (a: Finding, b: Finding) => a.code === b.code && a.subject.account === b.subject.account;

function Findings({ install }: { install: Install }) {
  const { botId: id, feishuTests, situation } = install;
  const { to, reply } = useTestRun(id);
  const retry = (isSample: boolean) => () =>
    isSample ? openDialog({ type: 'sample', id }) : void startFeishuTest(id);
  const stored = feishuTests.flatMap(({ findings, report, kind }) =>
    findings.map((finding) => ({ finding, report, isSample: kind === 'sample' })),
  );
  // The status box above shows these already.
  const shown = stored.filter(({ finding }) => !situation.findings.some((other) => isSame(finding, other)));
  // A test that could not start is stored too, if it got as far as its own process.
  const problem = reply?.ok === false && reply.problem.code !== 'test-broke' && reply.problem;
  if (reply?.ok && !reply.value.saved) {
    const { findings, report } = reply.value;
    shown.push(...findings.map((finding) => ({ finding, report, isSample: to !== undefined })));
  }
  return (
    <>
      {problem && <ProblemNotice problem={problem} install={install} again={retry(to !== undefined)} />}
      {shown.map(({ finding, report, isSample }, index) => (
        <AdviceNotice
          key={index}
          advice={finding}
          tone={finding.severity === 'error' ? 'bad' : 'warn'}
          report={finding.action === 'copy-report' ? report : undefined}
          install={install}
          again={retry(isSample)}
        />
      ))}
    </>
  );
}

export function FeishuTest({ bot: { id }, install }: { bot: Bot; install: Install }) {
  const t = useText();
  const costs = useReply('feishuCosts', { id }, install);
  const { running, to, reply } = useTestRun(id);
  if (!costs) return null;
  if (!costs.ok) return <AdviceNotice tone="neutral" advice={costs.problem} install={install} />;
  const isBusy = running !== undefined;
  const hasAccounts = costs.value.accounts.length > 1;
  const button = reply?.ok ? reply.value.button : undefined;
  // An earlier pass must not stand in for a test that failed to run, or to be stored.
  const isStored = !reply || (reply.ok ? reply.value.saved : reply.problem.code === 'test-broke');
  const tests = install.feishuTests.filter(({ passed }) => isStored || !passed);
  return (
    <>
      <Section title={t(WORDS.title)}>
        <Row title={t(WORDS.testTitle)} detail={t(sentences(WORDS.testBody, costOf(costs.value.test)))}>
          <Button disabled={isBusy} onClick={() => void startFeishuTest(id)}>
            {t(WORDS.test)}
          </Button>
        </Row>
        <Row title={t(WORDS.sampleTitle)} detail={t(sentences(WORDS.sampleBody, costOf(costs.value.sample)))}>
          <Button disabled={isBusy} onClick={() => openDialog({ type: 'sample', id })}>
            {t(SAMPLE)}…
          </Button>
        </Row>
        {isBusy ? (
          <Row
            icon={<LoaderCircle className="spin" aria-hidden />}
            title={<span role="status">{t(running === 'sample' ? WORDS.playing : ASKING)}</span>}
          />
        ) : (
          tests.map((test) => (
            <TestResult
              key={test.account}
              test={test}
              to={test.at === button?.sentAt ? to : undefined}
              hasAccounts={hasAccounts}
            />
          ))
        )}
      </Section>
      <Findings install={install} />
      <ButtonTest install={install} button={button} hasAccounts={hasAccounts} />
    </>
  );
}
