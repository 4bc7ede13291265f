import { useEffect, useState } from 'react';

/** The scenes change no more often than this. */
const TICK_MS = 50;

export interface Playback {
  now: number;
  /** Where Play goes on from: the start, unless the user has stopped in mid-scene. */
  resumesAt: number;
  duration: number;
  isPlaying: boolean;
  play: (from: number) => void;
  pause: (at: number) => void;
}

/** A clock that stands at `opensAt` until it is first moved. */
export function usePlayback(duration: number, opensAt: number): Playback {
  const [position, setPosition] = useState<number | null>(null);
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
    now: Math.min(position ?? opensAt, duration),
    resumesAt: position !== null && position < duration ? position : 0,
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
