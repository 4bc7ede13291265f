import { LoaderCircle } from 'lucide-react';
import { text } from '../../app/common/text';
import { useText } from '../language/text';
import './Searching.css';

const SEARCHING = text('Looking for your bots…', '正在查找机器人…');

export function Searching() {
  const t = useText();
  return (
    <p className="searching row muted" role="status">
      <LoaderCircle className="spin" aria-hidden />
      {t(SEARCHING)}
    </p>
  );
}
