import { useId, type ReactNode } from 'react';
import './Section.css';

interface SectionProps {
  title: string;
  hideTitle?: boolean;
  hint?: string;
  children: ReactNode;
}

/** A titled box of rows. */
export function Section({ title, hideTitle, hint, children }: SectionProps) {
  const id = useId();
  return (
    <section className="section" aria-labelledby={id}>
      <h2 id={id} className={hideTitle ? 'unseen' : undefined}>
        {title}
      </h2>
      {hint && <p className="muted small">{hint}</p>}
      <ul>{children}</ul>
    </section>
  );
}

interface RowProps {
  title: ReactNode;
  detail?: ReactNode;
  icon?: ReactNode;
  /** The row's controls. */
  children?: ReactNode;
}

export function Row({ title, detail, icon, children }: RowProps) {
  return (
    <li>
      {icon}
      <div className="grow">
        <div>{title}</div>
        {detail && <div className="muted small">{detail}</div>}
      </div>
      {children}
    </li>
  );
}
