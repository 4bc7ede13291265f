import type { LucideIcon } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { text } from '../../app/common/text';
import type { Text } from '../../app/manager/api';
import { useText } from '../language/text';
import type { Tone } from './tone';
import './Hero.css';

const STATUS = text('Status', '状态');

export interface HeroProps {
  tone: Tone;
  icon: LucideIcon;
  title: Text;
  body: Text;
  busy?: boolean;
  actions?: ReactNode;
  children?: ReactNode;
}

/** The status box at the top of a page: the current state, and the buttons for what to do next. */
export function Hero({ tone, icon: Icon, title, body, busy = false, actions, children }: HeroProps) {
  const t = useText();
  const heading = useRef<HTMLHeadingElement>(null);
  const wasBusy = useRef(false);
  // The button that started the operation is gone, so focus moves here, which also scrolls the steps into view.
  useEffect(() => {
    const hasLostFocus = document.activeElement === document.body;
    if (busy !== wasBusy.current && (busy || hasLostFocus)) heading.current?.focus();
    wasBusy.current = busy;
  }, [busy]);

  return (
    <section className="hero" data-tone={tone} aria-label={t(STATUS)}>
      <div className="hero-main">
        <div className="hero-icon">
          <Icon className={busy ? 'spin' : undefined} aria-hidden />
        </div>
        <div className="hero-words" role="status">
          <h2 ref={heading} tabIndex={-1}>
            {t(title)}
          </h2>
          <p className="muted">{t(body)}</p>
        </div>
        <div className="hero-actions row">{actions}</div>
      </div>
      {children}
    </section>
  );
}
