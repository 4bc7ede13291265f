import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './tone';
import './Notice.css';

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  info: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

interface Props {
  tone: Tone;
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
  role?: 'alert' | 'status';
}

export function Notice({ tone, title, children, actions, role }: Props) {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={role}>
      <Icon aria-hidden />
      <div className="grow">
        <strong>{title}</strong>
        {children && <div className="notice-body">{children}</div>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}
