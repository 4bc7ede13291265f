// "Remove everything" in the window: on each other machine first, and then on this one.
import { ignore } from '../engine/durable';
import type { LocalManager } from '../manager';
import { advise } from '../manager/advice';
import type { Removal, Result } from '../manager/api';
import { removalOf } from '../manager/operations/remove';
import type { RemoteMachine } from './machine';
import { notRemoved, removeFromMachine, type Servers } from './servers';

async function removeRemotely(
  servers: Servers,
  machine: RemoteMachine,
  cancelled: AbortSignal,
  restart?: boolean,
): Promise<Removal> {
  if (!cancelled.aborted) await machine.connect().catch(ignore);
  if (cancelled.aborted) return notRemoved(machine, { ...advise('cancelled'), changed: false });
  const cancel = () => void machine.call('controlOperation', { command: 'cancel' });
  cancelled.addEventListener('abort', cancel);
  const removal = await removeFromMachine(machine, restart);
  cancelled.removeEventListener('abort', cancel);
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
        removals.push(await removeRemotely(servers, machine, context.cancelled, restart));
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
