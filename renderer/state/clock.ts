import { useEffect, useState } from 'react';

/** Changes each minute while the window is in view: a refresh key for what changes with no event, such as the day. */
export function useMinuteTick(): number {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const advance = () => document.hidden || setTick((last) => last + 1);
    const timer = setInterval(advance, 60_000);
    document.addEventListener('visibilitychange', advance);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', advance);
    };
  }, []);
  return tick;
}
