import { useEffect, useRef } from 'react';
import type { Text } from '../../app/common/text';
import { useText } from '../language/text';
import './NumberReading.css';

interface Props {
  id: string;
  /** How the field's text was understood. */
  readAs: Text | undefined;
  mistake: Text | undefined;
}

/** The line under a field for a number. It is always there, so that a screen reader hears it change. */
export function NumberReading({ id, readAs, mistake }: Props) {
  const t = useText();
  const words = mistake ?? readAs;
  const line = useRef<HTMLParagraphElement>(null);
  // A field can be the last thing in view in a list that scrolls.
  useEffect(() => {
    if (mistake?.en) line.current?.scrollIntoView({ block: 'nearest' });
  }, [mistake?.en]);
  return (
    <p
      ref={line}
      id={id}
      className="number-reading small"
      data-tone={mistake ? 'bad' : 'info'}
      aria-live="polite"
    >
      {words && t(words)}
    </p>
  );
}
