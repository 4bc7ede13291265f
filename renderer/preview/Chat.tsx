import { Bot, User } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { text, useText } from '../language/text';
import { Card, type CardLook } from './Card';
import { Markdown } from './Markdown';
import './Chat.css';

/** A string is a plain message. */
export type Message = string | CardLook;

const count = (n: number) => text(n === 1 ? '1 message' : `${n} messages`, `${n} 条消息`);

interface Props {
  title: string;
  question: string;
  messages: Message[];
  /** The clock while it is short of the end: the chat then keeps its newest line in view. */
  followAt: number | null;
  /** A control for the title bar. */
  children: ReactNode;
}

export function Chat({ title, question, messages, followAt, children }: Props) {
  const t = useText();
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (followAt !== null) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [followAt]);

  return (
    <div className="chat">
      <div className="chat-title">
        <strong>{title}</strong>
        <span className="muted small grow clipped">{t(count(messages.length))}</span>
        {children}
      </div>
      <div ref={scroller} className="chat-messages" role="region" aria-label={title} tabIndex={0}>
        <div className="chat-message" data-from="user">
          <User aria-hidden />
          <div className="chat-bubble">{question}</div>
        </div>
        {messages.map((message, index) => (
          <article key={index} className="chat-message" data-from="bot">
            <Bot aria-hidden />
            {typeof message === 'string' ? (
              <div className="chat-bubble">
                <Markdown source={message} />
              </div>
            ) : (
              <Card card={message} />
            )}
          </article>
        ))}
      </div>
    </div>
  );
}
