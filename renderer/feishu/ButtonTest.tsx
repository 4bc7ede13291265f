// Whether a click on the sample's button has reached the bot, and what to do in Feishu's console if not.
import { text } from '../../app/common/text';
import { CLICK_THE_BUTTON, whyClickIsUnseen } from '../../app/manager/button-words';
import type { Install, SampleButton } from '../../app/manager/api';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { Notice } from '../ui/Notice';
import { ConsoleLink } from '../advice/ConsoleLink';
import './ButtonTest.css';

const WORDS = {
  works: text('Buttons work', '按钮可用'),
  worksFor: (account: string) => text(`Buttons work for account “${account}”`, `账号“${account}”的按钮可用`),
  arrived: text('A click on the sample reached the bot: ', '机器人收到了示例卡片上的点击：'),
  willNotice: text('This page notices by itself when the click arrives.', '收到点击后，本页会自动更新。'),
};

interface Props {
  install: Install;
  /** Of the sample that has just been sent. */
  button?: SampleButton;
  hasAccounts: boolean;
}

function AwaitedClick({ install, button: { guide } }: { install: Install; button: SampleButton }) {
  const t = useText();
  return (
    <Notice tone="info" role="status" title={t(CLICK_THE_BUTTON)}>
      {t(whyClickIsUnseen(install) ?? WORDS.willNotice)}
      <div className="callback-guide">
        <strong>{t(guide.title)}</strong>
        <ol>
          {guide.steps.map((step, index) => (
            <li key={index}>{t(step)}</li>
          ))}
        </ol>
        {guide.link && (
          <div className="remedy">
            <ConsoleLink link={guide.link} />
          </div>
        )}
      </div>
    </Notice>
  );
}

export function ButtonTest({ install, button, hasAccounts }: Props) {
  const t = useText();
  // A click from before this sample says nothing of how the app is set up now.
  const clicks = (install.sampleClicks ?? []).filter(
    ({ account, at }) => account !== button?.account || at >= button.sentAt,
  );
  const isAwaited = button && !clicks.some(({ account }) => account === button.account);
  return (
    <>
      {isAwaited && <AwaitedClick install={install} button={button} />}
      {clicks.map(({ account, at }) => (
        <Notice
          key={account}
          tone="good"
          role="status"
          title={t(hasAccounts ? WORDS.worksFor(account) : WORDS.works)}
        >
          {t(WORDS.arrived)}
          <Time at={at} />
        </Notice>
      ))}
    </>
  );
}
