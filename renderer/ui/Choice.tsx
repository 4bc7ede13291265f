import { useId } from 'react';
import './Choice.css';

export interface Option<T> {
  value: T;
  label: string;
  hint?: string;
}

interface Props<T> {
  label: string;
  options: Option<T>[];
  value: T;
  onChange: (value: T) => void;
  /** `segments` suits two or three short options, `list` those that need a hint. */
  look?: 'segments' | 'list';
  hideLabel?: boolean;
}

/** One of a few. Real radio buttons, so the arrow keys work. */
export function Choice<T>({ label, options, value, onChange, look = 'segments', hideLabel }: Props<T>) {
  const name = useId();
  return (
    <fieldset className="choice">
      <legend className={hideLabel ? 'unseen' : undefined}>{label}</legend>
      <div className={`choice-${look}`}>
        {options.map((option, index) => (
          <label key={index}>
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            <span>
              {option.label} {option.hint && <span className="choice-hint muted small">{option.hint}</span>}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
