import { useEffect, useState } from 'react';

/** The scenes change no more often than this. */
const TICK_MS = 50;

export interface Playback {
  now: number;
  duration: number;
  isPlaying: boolean;
  play: (from: number) => void;
  pause: (at: number) => void;
}

/** A clock that starts paused at the end, so that the window opens on the finished card. */
export function usePlayback(duration: number): Playback {
  const [position, setPosition] = useState(Infinity);
  /** The moment at which the clock read zero. Null while paused. */
  const [origin, setOrigin] = useState<number | null>(null);
  useEffect(() => {
    if (origin === null) return;
    const timer = setInterval(() => {
      const elapsed = performance.now() - origin;
      setPosition(elapsed < duration ? elapsed : Infinity);
      if (elapsed >= duration) setOrigin(null);
    }, TICK_MS);
    return () => clearInterval(timer);
  }, [origin, duration]);

  return {
    now: Math.min(position, duration),
    duration,
    isPlaying: origin !== null,
    play(from) {
      setPosition(from);
      setOrigin(performance.now() - from);
    },
    pause(at) {
      setPosition(at);
      setOrigin(null);
    },
  };
}
