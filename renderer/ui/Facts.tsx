import type { LucideIcon } from 'lucide-react';
import type { Text } from '../../app/manager/api';
import { useText } from '../language/text';
import './Facts.css';

export interface Fact {
  icon: LucideIcon;
  words: Text;
}

/** What the user is about to agree to, one thing a line. */
export function Facts({ facts }: { facts: (Fact | false)[] }) {
  const t = useText();
  return (
    <ul className="facts">
      {facts
        .filter((fact) => fact !== false)
        .map(({ icon: Icon, words }) => (
          <li key={words.en}>
            <Icon aria-hidden />
            {t(words)}
          </li>
        ))}
    </ul>
  );
}
