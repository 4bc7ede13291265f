import { text } from '../../app/common/text';
import type { Advice, Bot } from '../../app/manager/api';
import { useLanguage, useText } from '../language/text';
import { CopyButton } from '../ui/CopyButton';
import { forwardingMessage } from './message';
import './fixes.css';

const WORDS = {
  copy: text('Copy a message to forward', '复制求助消息'),
  to: text('Send it to whoever runs the bot’s computer.', '请发给管理机器人所在电脑的同事。'),
  read: text('Read the message', '查看消息内容'),
};

export function Forward({ advice, bot }: { advice: Advice; bot: Bot }) {
  const t = useText();
  const message = forwardingMessage(advice, bot, useLanguage());
  return (
    <>
      <div className="remedy row">
        <CopyButton label={t(WORDS.copy)} value={message} />
        {t(WORDS.to)}
      </div>
      <details className="remedy">
        <summary>{t(WORDS.read)}</summary>
        <pre>{message}</pre>
      </details>
    </>
  );
}
