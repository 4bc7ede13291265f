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
  disabled,
  children,
  onClick,
  ...rest
}: ButtonProps) {
  // The first click may have put this button in another's place, as Undo does with the next Undo.
  const counts = (clicks: number) => !disabled && (clicks < 2 || repeats);
  return (
    <button
      type="button"
      className="button"
      data-look={look}
      aria-label={label}
      title={label}
      // A button that is really disabled drops the keyboard's focus.
      aria-disabled={disabled}
      onClick={(event) => (counts(event.detail) ? onClick?.(event) : event.preventDefault())}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
