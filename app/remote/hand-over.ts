// A call whose operation restarts a container is answered before that restart. This waits for the operation's end in
// the bot's record, as any other manager would, and completes the reply.
import { sleep } from '../common/process';
import { ignore } from '../engine/durable';
import type {
  ManagerEvent,
  Operation,
  OperationOutcome,
  Removal,
  Result,
  Scan,
  WriteOutcome,
} from '../manager/api';
import { connectionLost, createApiProxy, type Call, type RemoteMethod } from './connection';

const POLL_MS = 500;
const RESTARTING: RemoteMethod[] = ['install', 'rollback', 'repair', 'restart', 'fix', 'remove'];

export const mayHandOver = (method: RemoteMethod): boolean => RESTARTING.includes(method);

interface Container {
  readonly fullName: string;
  readonly scan: Scan | null;
  readonly isClosed: boolean;
  rescan(bots?: string[]): Promise<void>;
  reconnect(): Promise<void>;
  call: Call;
}

/** Null if it can no longer be followed. */
async function outcomeOf(
  container: Container,
  { id, botId, begun, request }: Operation,
  emit: (event: ManagerEvent) => void,
): Promise<OperationOutcome | null> {
  const find = () => container.scan?.bots.find(({ operation }) => operation?.id === id)?.operation;
  let announced = begun.length;
  let isConfirming = false;
  while (!container.isClosed && container.scan) {
    const operation = find();
    for (const step of operation?.begun.slice(announced) ?? [])
      emit({ type: 'step', id: request.id ?? null, step });
    announced = Math.max(announced, operation?.begun.length ?? 0);
    if (operation?.outcome === null) {
      await sleep(POLL_MS);
      await container.rescan(botId ? [botId] : []);
    } else if (isConfirming) return operation?.outcome ?? null;
    else {
      // This agent may be in a helper container, from a moment when the real one was stopped.
      await container.reconnect().catch(ignore);
      isConfirming = true;
    }
  }
  return null;
}

/** What the running patch still needed can be deleted now. */
async function finishRemoval(
  container: Container,
  request: object,
  begun: Removal,
  restart: OperationOutcome['restart'],
): Promise<Result<Removal>> {
  const rest = await createApiProxy(container.call.bind(container)).remove({ ...request, restart: false });
  if (!rest.ok) return rest;
  const bots = rest.value.bots.map((bot) => {
    const before = begun.bots.find(({ botId }) => botId === bot.botId);
    if (!before) return bot;
    const [changed, discarded] = [before.changed || bot.changed, before.discarded + bot.discarded];
    return { ...bot, changed, discarded, restart: before.restart && (restart ?? null) };
  });
  return { ok: true, value: { ...rest.value, changed: begun.changed || rest.value.changed, bots } };
}

export async function followHandOver(
  container: Container,
  operation: Operation,
  { method, request, value }: { method: RemoteMethod; request: object; value: unknown },
  emit: (event: ManagerEvent) => void,
): Promise<Result<unknown>> {
  const outcome = await outcomeOf(container, operation, emit);
  if (!outcome) return { ok: false, problem: connectionLost(container.fullName) };
  const { problem, restart } = outcome;
  if (problem) return { ok: false, problem };
  if (method === 'restart') return { ok: true, value: restart };
  if (method === 'fix') return { ok: true, value };
  if (method === 'remove') return finishRemoval(container, request, value as Removal, restart);
  const written = value as WriteOutcome;
  const install = container.scan?.installs.find(({ id }) => id === written.install.id) ?? written.install;
  return { ok: true, value: { ...written, restart, install } };
}
