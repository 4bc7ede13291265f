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
  /** `segments` suits two or three short options, `list` those that need a hint, `menu` a long list. */
  look?: 'segments' | 'list' | 'menu';
  hideLabel?: boolean;
}

/** Picks one option. It uses native radio buttons or a native select, so the arrow keys work. */
export function Choice<T>({ label, options, value, onChange, look = 'segments', hideLabel }: Props<T>) {
  const name = useId();
  if (look === 'menu') {
    return (
      <div className="choice">
        <label htmlFor={name}>{label}</label>
        <select
          id={name}
          value={options.findIndex((option) => option.value === value)}
          onChange={(event) => onChange(options[event.target.selectedIndex]!.value)}
        >
          {options.map((option, index) => (
            <option key={index} value={index} title={option.hint}>
              {option.label}
            </option>
          ))}
        </select>
      </div>
    );
  }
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
