import { useMemo, useSyncExternalStore } from 'react';

/** Whether a media query holds, for what CSS alone cannot rearrange. */
export function useMediaQuery(query: string): boolean {
  const store = useMemo(() => {
    const media = matchMedia(query);
    return {
      read: () => media.matches,
      subscribe: (notify: () => void) => {
        media.addEventListener('change', notify);
        return () => media.removeEventListener('change', notify);
      },
    };
  }, [query]);
  return useSyncExternalStore(store.subscribe, store.read);
}
