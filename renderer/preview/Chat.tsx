import { Bot, User } from 'lucide-react';
import { useRef } from 'react';
import { text } from '../../app/common/text';
import { useText } from '../language/text';
import { Card, type CardContent } from './Card';
import { Markdown } from './Markdown';
import { useAutoScroll, useSpotlight } from './scrolling';
import type { View } from './view';
import './Chat.css';

/** A string is a plain message of the bot's. `typed` is the person's. */
export type Message = string | CardContent | { typed: string };

const isUserMessage = (message: Message) => typeof message !== 'string' && 'typed' in message;

const count = (n: number) => text(n === 1 ? '1 message' : `${n} messages`, `${n} 条消息`);

const SILENCE = text('Still no message from the bot', '机器人还没有发来任何消息');
/** A shorter wait needs no remark. */
const SILENCE_MS = 3000;

const UserMessage = ({ words }: { words: string }) => (
  <div className="chat-message" data-from="user">
    <User aria-hidden />
    <div className="chat-bubble">{words}</div>
  </div>
);

interface Props {
  title: string;
  question: string;
  messages: Message[];
  /** The playback's clock. */
  now: number;
  spotlight?: View['spotlight'];
  /** A tick box for the title bar. */
  option: { label: string; isOn: boolean; onChange: (isOn: boolean) => void };
}

export function Chat({ title, question, messages, now, spotlight, option }: Props) {
  const t = useText();
  const scroller = useRef<HTMLDivElement>(null);
  useAutoScroll(scroller, now);
  useSpotlight(scroller, spotlight);

  return (
    <div className="chat">
      <div className="chat-title">
        <div className="chat-name grow">
          <strong>{title}</strong>
          <span className="muted small clipped">
            {t(count(messages.filter((message) => !isUserMessage(message)).length))}
          </span>
        </div>
        <label>
          <input
            type="checkbox"
            checked={option.isOn}
            onChange={(event) => option.onChange(event.target.checked)}
          />
          {option.label}
        </label>
      </div>
      <div ref={scroller} className="chat-messages" role="region" aria-label={title} tabIndex={0}>
        <UserMessage words={question} />
        {messages.length === 0 && now >= SILENCE_MS && <p className="chat-silence muted">{t(SILENCE)}</p>}
        {messages.map((message, index) =>
          isUserMessage(message) ? (
            <UserMessage key={index} words={message.typed} />
          ) : (
            <article key={index} className="chat-message" data-from="bot">
              <Bot aria-hidden />
              {typeof message === 'string' ? (
                <div className="chat-bubble" data-part="notice">
                  <Markdown source={message} />
                </div>
              ) : (
                <Card card={message} />
              )}
            </article>
          ),
        )}
      </div>
    </div>
  );
}
