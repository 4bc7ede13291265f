import { LoaderCircle } from 'lucide-react';
import { useText } from '../language/text';
import type { Style } from './situation-styles';
import './StatusLabel.css';

export function StatusLabel({ tone, icon: Icon, label }: Style) {
  const t = useText();
  return (
    <span className="status-label small" data-tone={tone}>
      <Icon className={Icon === LoaderCircle ? 'spin' : undefined} aria-hidden />
      {t(label)}
    </span>
  );
}
