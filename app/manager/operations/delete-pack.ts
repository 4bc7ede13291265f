import { orElse } from '../../common/read';
import { advise, Failure } from '../advice';
import type { Context } from '../context';
import { openCopy } from '../discovery/bots';
import { search } from '../discovery/search';
import { FORGOTTEN } from '../stores/formats';
import { erasePack, readPacks } from '../stores/packs';
import { readStore } from '../stores/store';

/** Refuses while a bot carries the pack's patch: its diff is needed to put the patch back, and to undo it with no backup. */
export async function deletePack(context: Context, packId: string): Promise<void> {
  if (!readPacks(context.appData).some(({ id }) => id === packId))
    throw new Failure(advise('no-such-pack', {}));
  // A bot that was named, or taken off the list, may be one that a plain search does not find.
  const everywhere = await search({ ...context, scope: {} }, readStore(context.appData, FORGOTTEN).folders);
  const bots = [
    ...everywhere.bots,
    ...(context.scope.stateDir === undefined ? [] : (await search(context)).bots),
  ];
  for (const copy of bots.flatMap(({ copies }) => copies).filter(({ active }) => active !== false)) {
    const patch = orElse(() => openCopy(context, copy).bundle.patch, null);
    if (patch?.by === 'pack' && patch.packId === packId)
      throw new Failure(advise('pack-in-use', { name: copy.bot.name }));
  }
  await erasePack(context.appData, packId);
}
