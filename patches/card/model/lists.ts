/** The list with `item` in the place of the one that has its id, or else at the end. */
export const upsert = <Item extends { id: string }>(list: readonly Item[], item: Item): Item[] =>
  list.some(({ id }) => id === item.id)
    ? list.map((kept) => (kept.id === item.id ? item : kept))
    : [...list, item];
