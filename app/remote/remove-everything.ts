// "Remove everything" in the window: on each other machine first, and then on this one.
import type { LocalManager } from '../manager';
import { advise } from '../manager/advice';
import type { Removal, Result } from '../manager/api';
import { removalOf } from '../manager/operations/remove';
import type { RemoteMachine } from './machine';
import { notRemoved, removeFromMachine, type Servers } from './servers';

async function removeRemotely(servers: Servers, machine: RemoteMachine, restart?: boolean): Promise<Removal> {
  const removal = await removeFromMachine(machine, restart);
  // A server that is not done stays on the list.
  if (!removal.complete) return removal;
  await servers.forget(machine.spec.id);
  machine.close();
  return removal;
}

export function removeEverything(
  { local, servers, machines }: { local: LocalManager; servers: Servers; machines: RemoteMachine[] },
  { restart }: { restart?: boolean },
): Promise<Result<Removal>> {
  return local.runOnApp({
    kind: 'remove',
    request: { restart },
    async work(context) {
      const removals: Removal[] = [];
      for (const machine of machines.filter(({ scan, spec }) => scan || spec.kind === 'ssh')) {
        removals.push(
          context.cancelled.aborted
            ? notRemoved(machine, { ...advise('cancelled'), changed: false })
            : await removeRemotely(servers, machine, restart),
        );
      }
      await servers.deleteStoreIfEmpty();
      const keepAppData = removals.some(({ complete }) => !complete);
      removals.unshift(await local.removeAll(context, { restart, keepAppData }));
      return removalOf(
        removals.flatMap(({ bots }) => bots),
        removals.some(({ changed }) => changed),
      );
    },
    outcomeOf: (removal) => ({ removal }),
  });
}
