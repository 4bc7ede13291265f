// One cause often fails several calls, and each part of the page that made one would report it.
import { useId, useLayoutEffect } from 'react';
import { create } from 'zustand';
import type { Advice } from '../../app/manager/api';

/** Where a notice stands. Of those that say the same, the one that comes first here is shown. */
const PLACES = ['outcome', 'window', 'status', 'tab'] as const;
export type NoticePlace = (typeof PLACES)[number] | 'dialog';

interface Claim {
  id: string;
  says: string;
  rank: number;
}

const useClaims = create<{ claims: Claim[] }>(() => ({ claims: [] }));

/** Whether this is the one notice on the page to give this advice. A dialog covers the page, so it always gives its own. */
export function useShownOnce(advice: Advice, place: NoticePlace): boolean {
  const id = useId();
  const says = advice.what.en;
  useLayoutEffect(() => {
    if (place === 'dialog') return;
    const claim = { id, says, rank: PLACES.indexOf(place) };
    useClaims.setState(({ claims }) => ({ claims: [...claims, claim].sort((a, b) => a.rank - b.rank) }));
    return () => useClaims.setState(({ claims }) => ({ claims: claims.filter((other) => other !== claim) }));
  }, [id, says, place]);
  const firstId = useClaims(({ claims }) => claims.find((claim) => claim.says === says)?.id);
  return place === 'dialog' || (firstId ?? id) === id;
}
