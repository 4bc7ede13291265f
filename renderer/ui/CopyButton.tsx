import { Check, Copy, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { text } from '../../app/common/text';
import { useText } from '../language/text';
import { Button } from './Button';

const OUTCOMES = {
  copied: { icon: Check, words: text('Copied', '已复制') },
  failed: { icon: X, words: text('Could not copy', '复制失败') },
};
const SHOWN_MS = 2000;

interface Props {
  label: string;
  /** A function may fetch the text, and rejects if it cannot. */
  value: string | (() => Promise<string>);
  iconOnly?: boolean;
}

export function CopyButton({ label, value, iconOnly }: Props) {
  const t = useText();
  const [outcome, setOutcome] = useState<(typeof OUTCOMES)['copied']>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(typeof value === 'string' ? value : await value());
      setOutcome(OUTCOMES.copied);
    } catch {
      setOutcome(OUTCOMES.failed);
    }
  }

  const words = outcome ? t(outcome.words) : label;
  return (
    <Button
      icon={outcome?.icon ?? Copy}
      aria-live="polite"
      onClick={() => void copy()}
      {...(iconOnly ? { look: 'quiet', label: words } : { children: words })}
    />
  );
}
