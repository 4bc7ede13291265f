import { text } from '../../app/common/text';
import { useText } from '../language/text';

const LABEL = text('Technical detail', '技术细节');

/** A library's or the system's own message, folded away because it is not in the user's language. */
export function TechnicalDetail({ detail }: { detail: string | undefined }) {
  const t = useText();
  if (!detail) return null;
  return (
    <details className="notice-detail">
      <summary>{t(LABEL)}</summary>
      <pre>{detail}</pre>
    </details>
  );
}
