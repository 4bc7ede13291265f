// Where a chat in the mock-up is scrolled to.
import { useLayoutEffect, useRef, type RefObject } from 'react';
import type { View } from './view';

const SLACK_PX = 4;
const GLOW = [{ background: 'var(--accent-soft)', boxShadow: '0 0 0 4px var(--accent-soft)', offset: 0.4 }];
const GLOW_MS = 1600;

type Scroller = RefObject<HTMLElement | null>;

/** As the clock moves, keeps the newest line in view, unless the reader has scrolled away from it. */
export function useAutoScroll(scroller: Scroller, now: number): void {
  const lastEnd = useRef<number | null>(null);
  useLayoutEffect(() => {
    const chat = scroller.current;
    if (!chat) return;
    const end = chat.scrollHeight - chat.clientHeight;
    const last = lastEnd.current;
    if (last !== null && end > last && chat.scrollTop >= last - SLACK_PX) chat.scrollTo({ top: end });
    lastEnd.current = end;
  }, [scroller, now]);
}

/** Opens the part that a setting changes, and scrolls to it. If the part is switched off, scrolls to the end. */
export function useSpotlight(scroller: Scroller, spotlight: View['spotlight']): void {
  useLayoutEffect(() => {
    const chat = scroller.current;
    if (!chat || !spotlight) return;
    const part = chat.querySelector(`[data-part='${spotlight.part}']`);
    const panel = part?.closest('details');
    if (panel) panel.open = true;
    if (spotlight.onlyOpens) return;
    if (!part) {
      chat.scrollTo({ top: chat.scrollHeight });
      return;
    }
    // Not scrollIntoView, which would move the page too, and the setting away from under the pointer.
    const frame = chat.getBoundingClientRect();
    const box = (panel ?? part).getBoundingClientRect();
    chat.scrollBy({ top: box.top - frame.top - Math.max(SLACK_PX, (frame.height - box.height) / 2) });
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) part.animate(GLOW, GLOW_MS);
  }, [scroller, spotlight]);
}
