// "Test with Feishu" and "Send me a sample", and how the last of them went.
import { Check, LoaderCircle, X } from 'lucide-react';
import { sentences, text } from '../../app/common/text';
import type { Bot, Finding, Install } from '../../app/manager/api';
import { AdviceNotice, ProblemNotice } from '../advice/AdviceNotice';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { useReply } from '../state/manager';
import { openDialog } from '../state/store';
import { Button } from '../ui/Button';
import { Row, Section } from '../ui/Section';
import { ButtonTest } from './ButtonTest';
import { startFeishuTest, useTestRuns, type TestRun } from '../state/test-runs';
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
  sent: (name: string) => text(`The sample went to ${name}`, `示例已发送给 ${name}`),
  notSent: text('The sample did not play to its end', '示例未能完整演示'),
  used: (calls: number) => text(`Calls used: ${calls}`, `消耗调用 ${calls} 次`),
};

function Verdict({ run: { to, at, reply } }: { run: TestRun }) {
  const t = useText();
  if (!reply.ok) return null;
  const { passed, calls } = reply.value;
  const [good, bad] = to ? [WORDS.sent(nameOfPerson(to)), WORDS.notSent] : [WORDS.passed, WORDS.failed];
  return (
    <Row
      icon={passed ? <Check data-tone="good" aria-hidden /> : <X data-tone="bad" aria-hidden />}
      title={<strong role="status">{t(passed ? good : bad)}</strong>}
    >
      <span className="muted small">
        {t(WORDS.used(calls))} · <Time at={at} />
      </span>
    </Row>
  );
}

function Findings({ install, run: { to, reply } }: { install: Install; run: TestRun }) {
  const id = install.botId;
  const again = () => (to ? openDialog({ type: 'sample', id }) : void startFeishuTest(id));
  if (!reply.ok) return <ProblemNotice problem={reply.problem} install={install} again={again} />;
  // Only a sample that was refused for its recipient calls for another sample.
  const asShown = (finding: Finding): Finding =>
    finding.action === 'retry' && finding.code !== 'sample-refused'
      ? { ...finding, action: 'test-feishu' }
      : finding;
  return reply.value.findings.map((finding, index) => (
    <AdviceNotice
      key={index}
      advice={asShown(finding)}
      tone={finding.severity === 'error' ? 'bad' : 'warn'}
      report={finding.action === 'copy-report' ? reply.value.report : undefined}
      {...{ install, again }}
    />
  ));
}

export function FeishuTest({ bot: { id }, install }: { bot: Bot; install: Install }) {
  const t = useText();
  const costs = useReply('feishuCosts', { id }, install);
  const { running, last } = useTestRuns(id);
  if (!costs) return null;
  if (!costs.ok) return <AdviceNotice tone="neutral" advice={costs.problem} install={install} />;
  const isBusy = running !== undefined;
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
          last && <Verdict run={last} />
        )}
      </Section>
      {last && <Findings install={install} run={last} />}
      <ButtonTest
        install={install}
        button={last?.reply.ok ? last.reply.value.button : undefined}
        hasAccounts={costs.value.accounts.length > 1}
      />
    </>
  );
}
