// Removing all that we added, from every place: first from those within, and last from the one that we began at.
import { ignore } from '../engine/durable';
import type { LocalManager } from '../manager';
import { advise } from '../manager/advice';
import type { Problem, Removal, Result } from '../manager/api';
import { removalOf, untouched } from '../manager/operations/remove';
import type { RemoteMachine } from './machine';
import type { Server } from './server';
import type { Servers } from './servers';
import type { Site } from './site';

export interface RemoveOptions {
  restart?: boolean;
  cancelled?: AbortSignal;
}

export const joinRemovals = (removals: Removal[]): Removal =>
  removalOf(
    removals.flatMap(({ bots }) => bots),
    removals.some(({ changed }) => changed),
  );

const notRemoved = ({ spec, fullName: name }: RemoteMachine, problem: Problem): Removal =>
  removalOf([{ ...untouched({ botId: `${spec.id}:`, name, stateDir: null }), problem }]);

async function removeFromMachine(
  machine: RemoteMachine,
  { restart, cancelled }: RemoveOptions,
): Promise<Removal> {
  if (!cancelled?.aborted) await machine.connect().catch(ignore);
  if (cancelled?.aborted) return notRemoved(machine, { ...advise('cancelled'), changed: false });
  const cancel = () => void machine.call('controlOperation', { command: 'cancel' });
  cancelled?.addEventListener('abort', cancel);
  const result = await machine.call('remove', { restart });
  cancelled?.removeEventListener('abort', cancel);
  // Without a Node, nothing of ours has ever run there.
  if (!result.ok)
    return result.problem.code === 'no-node-there' ? removalOf([]) : notRemoved(machine, result.problem);
  const { bots, changed } = result.value;
  return removalOf(
    bots.map((bot) => ({ ...bot, name: `${bot.name} (${machine.fullName})` })),
    changed,
  );
}

/** A place that is done is left alone from then on, or the next scan would put our command there again. */
export async function removeFromPlaces(site: Site, options: RemoveOptions): Promise<Removal> {
  const removals: Removal[] = [];
  for (const { place, machine } of site.members.filter(({ machine }) => !machine.isClosed).reverse()) {
    const removal = await removeFromMachine(machine, options);
    removals.unshift(removal);
    if (!removal.complete) continue;
    if (place.container) await site.apiOutside(place).keepContainerOn({ container: place.name, on: false });
    if (!removal.bots.some(({ restartNeeded }) => restartNeeded)) machine.close();
  }
  return joinRemovals(removals);
}

/** Once a server is forgotten, nothing here can restart a bot there that still runs the patch. */
export function beforeForgetting({ bots, changed }: Removal): Removal {
  const problem = { ...advise('restart-before-forgetting'), changed: true };
  return removalOf(
    bots.map((bot) => (bot.restartNeeded && !bot.problem ? { ...bot, problem } : bot)),
    changed,
  );
}

/** It is incomplete if the server or one of its places cannot be reached. */
export async function removeFromServer(server: Server, options: RemoveOptions): Promise<Removal> {
  const { site, own } = server;
  if (!options.cancelled?.aborted) await server.connect().catch(ignore);
  const { problem } = server.describe();
  if (problem && problem.code !== 'no-node-there') return notRemoved(own, problem);
  await site.search();
  if (site.problem) return notRemoved(own, site.problem);
  const within = await removeFromPlaces(site, options);
  return beforeForgetting(joinRemovals([await removeFromMachine(own, options), within]));
}

export function removeEverything(
  { local, here, servers }: { local: LocalManager; here: Site; servers: Servers },
  { restart }: { restart?: boolean },
): Promise<Result<Removal>> {
  return local.runOnApp({
    kind: 'remove',
    request: { restart },
    async work(context) {
      const options = { restart, cancelled: context.cancelled };
      await here.search();
      const removals = [await removeFromPlaces(here, options)];
      for (const [id, server] of [...servers.all]) {
        const removal = await removeFromServer(server, options);
        // A server that is not done stays on the list.
        if (removal.complete) await servers.forget(id);
        removals.push(removal);
      }
      await servers.deleteStoreIfEmpty();
      const keepAppData = removals.some(({ complete }) => !complete);
      return joinRemovals([await local.removeAll(context, { restart, keepAppData }), ...removals]);
    },
    outcomeOf: (removal) => ({ removal }),
  });
}
