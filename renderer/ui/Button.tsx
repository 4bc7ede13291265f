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
  // Ignores the second click of a double click: the first may have replaced the button with another.
  const acceptsClick = (clicks: number) => !disabled && (clicks < 2 || repeats);
  return (
    <button
      type="button"
      className="button"
      data-look={look}
      aria-label={label}
      title={label}
      // A button that is really disabled drops the keyboard's focus.
      aria-disabled={disabled}
      onClick={(event) => (acceptsClick(event.detail) ? onClick?.(event) : event.preventDefault())}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
