import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import './Button.css';

export interface ButtonProps extends ComponentProps<'button'> {
  look?: 'plain' | 'primary' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
}

export function Button({ look = 'plain', icon: Icon, label, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className="button" data-look={look} aria-label={label} title={label} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
