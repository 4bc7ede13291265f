import { Pause, Play } from 'lucide-react';
import type { CSSProperties } from 'react';
import { text } from '../../app/common/text';
import { useText } from '../language/text';
import { Button } from '../ui/Button';
import type { Playback } from './playback';

const STEP_MS = 100;

const WORDS = {
  play: text('Play', '播放'),
  pause: text('Pause', '暂停'),
  time: text('Time', '时间'),
  seconds: (seconds: string) => text(`${seconds} s`, `${seconds} 秒`),
};

export function PlaybackControls({ now, resumesAt, duration, isPlaying, play, pause }: Playback) {
  const t = useText();
  const clock = t(WORDS.seconds((now / 1000).toFixed(1)));
  return (
    <div className="preview-transport">
      <Button
        repeats
        icon={isPlaying ? Pause : Play}
        label={t(isPlaying ? WORDS.pause : WORDS.play)}
        onClick={() => (isPlaying ? pause(now) : play(resumesAt))}
      />
      <input
        type="range"
        className="grow"
        style={{ '--played': `${(now / duration) * 100}%` } as CSSProperties}
        aria-label={t(WORDS.time)}
        aria-valuetext={clock}
        max={Math.ceil(duration / STEP_MS)}
        value={Math.ceil(now / STEP_MS)}
        onChange={(event) => pause(event.target.valueAsNumber * STEP_MS)}
      />
      <span className="muted small">{clock}</span>
    </div>
  );
}
