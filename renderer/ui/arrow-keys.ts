import type { KeyboardEvent } from 'react';

/** For a row of tabs or a list: the arrows, Home and End move among its buttons and choose as they go. */
export function selectWithArrowKeys(event: KeyboardEvent<HTMLElement>, back: string, forward: string): void {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(':scope > button')];
  const at = items.indexOf(event.target as HTMLElement);
  const to = { [back]: at - 1, [forward]: (at + 1) % items.length, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  items.at(to)?.focus();
  items.at(to)?.click();
}
