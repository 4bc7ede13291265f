import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import './Button.css';

export interface ButtonProps extends ComponentProps<'button'> {
  look?: 'plain' | 'primary' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  /** Each click of a double click counts. */
  repeats?: boolean;
}

export function Button({
  look = 'plain',
  icon: Icon,
  label,
  repeats,
  children,
  onClick,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      className="button"
      data-look={look}
      aria-label={label}
      title={label}
      // The first click may have put this button in another's place, as Undo does with the next Undo.
      onClick={(event) => (event.detail < 2 || repeats ? onClick?.(event) : event.preventDefault())}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
