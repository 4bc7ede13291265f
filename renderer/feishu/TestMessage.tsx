import { sentences, text } from '../../app/common/text';
import type { Bot, Install } from '../../app/manager/api';
import { CARD_WORDS, type CardWords } from '../../patches/card/view/words';
import { FeishuTest } from './FeishuTest';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { useCardSettings } from '../state/card-settings';
import { CopyButton } from '../ui/CopyButton';
import { Notice } from '../ui/Notice';
import { Row, Section } from '../ui/Section';
import { ActionButton } from '../advice/ActionButton';
import './TestMessage.css';

const WORDS = {
  send: text('Send this to the bot in a direct chat', '在单聊中把这句话发给机器人'),
  message: text(
    'List the files in your workspace, then tell me how many there are.',
    '列出你工作区里的文件，然后告诉我一共有几个。',
  ),
  copy: text('Copy message', '复制消息'),
  look: text('Then check what you see in Feishu', '然后在飞书中确认'),
  waiting: text('Waiting for the first message', '正在等待第一条消息'),
  waitingAgain: text('Waiting for the next message', '正在等待下一条消息'),
  willNotice: text(
    'This page notices by itself when the bot has answered.',
    '机器人回复后，本页会自动更新。',
  ),
  mustRestart: text('Restart the bot first.', '请先重启机器人。'),
  mustStart: text('Start OpenClaw first.', '请先启动 OpenClaw。'),
  card: text('The card has handled a message', '卡片已处理过消息'),
  fallback: text(
    'The test failed: the answer came without the card',
    '测试未通过：回复已送达，但没有使用卡片',
  ),
  failed: text('The test failed: the answer did not arrive whole', '测试未通过：回复未能完整送达'),
  skipped: text('The test failed: the last message got no card', '测试未通过：最近一条消息没有使用卡片'),
  refused: text('The test failed: Feishu refused the card', '测试未通过：飞书拒绝了卡片'),
  'test-refused': text('Feishu refused the card in the last test', '最近一次测试中，飞书拒绝了卡片'),
  'test-unknown': text('The last test with Feishu got no result', '最近一次飞书测试没有得到结果'),
  causeAbove: text(
    'The cause is above. Once it is mended, send the message again.',
    '原因见上方。解决后，请再发一次消息。',
  ),
  noCause: text(
    'We know of nothing that is still in the way. Send the message again.',
    '目前没有发现仍未解决的问题。请再发一次消息。',
  ),
  lastAt: text('Most recently: ', '最近一次：'),
  trouble: text('Not what you see?', '和你看到的不一样？'),
  troubleBody: text(
    'Roll back, and send the report to whoever helps you. It holds no secrets.',
    '可以先回滚，再把报告发给协助你的人。报告不含任何密钥。',
  ),
};

const checklist = ({ waiting, panel, done }: CardWords) => [
  text('The reply is one card', '回复只有一张卡片'),
  text(`It starts with “⏳ ${waiting}”`, `一开始显示“⏳ ${waiting}”`),
  text('The grey line counts the tools as they run', '灰色状态行随工具运行而更新'),
  text(`“${panel}” opens when you click it`, `点击“${panel}”可以展开`),
  text(`It ends with “✅ ${done}”`, `最后显示“✅ ${done}”`),
];

function CardResultNotice({ install: { cardResult, lastTurn, gateway, situation } }: { install: Install }) {
  const t = useText();
  if (!cardResult) {
    const notLive = gateway === 'not-running' ? WORDS.mustStart : WORDS.mustRestart;
    return (
      <Notice tone="neutral" title={t(lastTurn ? WORDS.waitingAgain : WORDS.waiting)}>
        {t(gateway === 'live' ? WORDS.willNotice : sentences(notLive, WORDS.willNotice))}
      </Notice>
    );
  }
  const { kind, at } = cardResult;
  const next = situation.findings.some(({ severity }) => severity !== 'note')
    ? WORDS.causeAbove
    : WORDS.noCause;
  return (
    <Notice tone={kind === 'card' ? 'good' : 'bad'} title={t(WORDS[kind])}>
      {t(kind === 'card' ? WORDS.lastAt : sentences(next, WORDS.lastAt))}
      <Time at={at} />
    </Notice>
  );
}

export function TestMessage({ bot, install }: { bot: Bot; install: Install }) {
  const t = useText();
  const { saved } = useCardSettings(bot);
  return (
    <>
      <div role="status">
        <CardResultNotice install={install} />
      </div>
      <FeishuTest bot={bot} install={install} />
      <Section title={t(WORDS.send)}>
        <Row title={t(WORDS.message)}>
          <CopyButton label={t(WORDS.copy)} value={t(WORDS.message)} />
        </Row>
      </Section>
      <Section title={t(WORDS.look)}>
        <li className="checklist">
          {saved &&
            checklist(CARD_WORDS[saved.language]).map((item, index) => (
              <label key={index}>
                <input type="checkbox" />
                {t(item)}
              </label>
            ))}
        </li>
        <Row title={t(WORDS.trouble)} detail={t(WORDS.troubleBody)}>
          <ActionButton action="copy-report" install={install} />
        </Row>
      </Section>
    </>
  );
}
