import { ExternalLink } from 'lucide-react';
import { text } from '../../app/common/text';
import { useText } from '../language/text';

const OPEN = text('Open the link', '打开链接');

/** Opens a page of Feishu's developer console in the browser. */
export function ConsoleLink({ link }: { link: string }) {
  const t = useText();
  return (
    <a className="button" href={link} target="_blank" rel="noreferrer">
      <ExternalLink aria-hidden />
      {t(OPEN)}
    </a>
  );
}
