// Keeps the store's preferences in step with the saved ones.
import { createRescanQueue } from '../../app/common/rescan';
import type { RequestOf } from '../../app/manager/api';
import { bridge } from './manager';
import { showProblem, useStore } from './store';

/** Resolves once every save begun so far has ended. */
let saves: Promise<unknown> = Promise.resolve();

/** A reply is dropped if the user has chosen something since it was asked for: it would undo that choice. */
export const loadPreferences: () => Promise<void> = createRescanQueue(async () => {
  const earlier = saves;
  await earlier;
  const reply = await bridge.call('preferences', {});
  if (reply.ok && saves === earlier) useStore.setState({ preferences: reply.value });
});

export async function setPreferences(set: RequestOf<'preferences'>['set']): Promise<void> {
  useStore.setState(({ preferences }) => ({ preferences: preferences && { ...preferences, ...set } }));
  const save = bridge.call('preferences', { set });
  saves = saves.then(() => save);
  const reply = await save;
  if (!reply.ok) showProblem(reply.problem);
  await loadPreferences();
}
