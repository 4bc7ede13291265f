// The one manager that the window sees: this computer's, joined with the manager of each other machine.
// A scan never waits for another machine. It includes each one's last scan, and a `changed` event follows a newer one.
import { setTimeout as sleep } from 'node:timers/promises';
import { createEmitter } from '../common/emitter';
import { digText } from '../common/read';
import { ignore } from '../engine/durable';
import { appDataDir, createManager, currentActor, type ManagerOptions } from '../manager';
import { advise, Failure, toProblem } from '../manager/advice';
import type { Manager, ManagerEvent, Result, Scan, ServersApi } from '../manager/api';
import { currentPlatform } from '../openclaw/platform';
import { createApiProxy, type RemoteMethod } from './connection';
import type { MachineDeps } from './machine';
import { BulkInstaller } from './bulk-install';
import { removeEverything, removeFromServer } from './remove-everything';
import type { Server } from './server';
import { Servers } from './servers';
import { machineIdIn, type Site } from './site';
import { thisComputer } from './this-computer';
import { ServerStore, type Keychain } from './store';
import { CommandBundle } from './transport/start';

export type { Keychain };

export interface JoinedManager extends Manager, ServersApi {
  /** Closes the connections. Operations on other machines keep running. */
  close(): Promise<void>;
}

/** Loading the SSH client and connecting would take CPU from a window that is drawing its first list. */
const FIRST_PAINT_MS = 200;

const asResult =
  <Request, Reply>(work: (request: Request) => Promise<Reply>) =>
  (request: Request): Promise<Result<Reply>> =>
    work(request).then(
      (value) => ({ ok: true, value }),
      (error: unknown) => ({ ok: false, problem: toProblem(error) }),
    );

/** "Removed" is no longer true once any manager, in any place, has put a patch on a bot. */
const isRemovalOutdated = ({ operation: removal, bots }: Scan) =>
  removal?.outcome?.removal !== undefined &&
  bots.some(
    ({ operation }) =>
      (operation?.kind === 'install' || operation?.kind === 'repair') &&
      operation.begun.includes('patch') &&
      operation.startedAt > removal.startedAt,
  );

function joinScans(local: Scan, here: Site, servers: Server[]): Scan {
  const parts = [here.join(local), ...servers.map((server) => server.join())];
  const bots = parts.flatMap((part) => part.bots);
  const hidden = local.bots.map(({ id }) => id).filter((id) => !bots.some((bot) => bot.id === id));
  return {
    ...local,
    machines: parts.flatMap(({ machines }) => machines),
    bots,
    installs: parts.flatMap(({ installs }) => installs),
    warnings: [
      ...local.warnings.filter(({ subject }) => !hidden.includes(subject.bot ?? '')),
      ...parts.flatMap(({ warnings }) => warnings),
    ],
  };
}

export function createJoinedManager({
  keychain,
  ...options
}: ManagerOptions & { keychain?: Keychain }): JoinedManager {
  const { root, platform = currentPlatform() } = options;
  const actor = currentActor('window');
  const local = createManager({ ...options, actor });
  const store = new ServerStore(appDataDir(platform));
  const events = createEmitter<ManagerEvent>();
  local.subscribe(events.emit);
  const deps: MachineDeps = {
    commandBundle: new CommandBundle(root),
    actor,
    isWatching: true,
    emit: events.emit,
    saveLastSeen: (id, at) => store.saveLastSeen(id, at),
  };
  const servers = new Servers(store, platform, deps, keychain);
  const here = thisComputer(local, platform, { scope: { stateDir: options.stateDir } }, deps);
  let isClosed = false;
  let firstPaint: Promise<void> | undefined;

  /** The id of a place on a server begins with that server's. */
  const serverOf = (machineId = '') => servers.all.get(machineId.split('_')[0] ?? '');

  function refreshMachines(): void {
    if (isClosed) return;
    for (const server of servers.all.values()) server.refresh();
    for (const { machine } of here.members) machine.refresh();
    void here.search();
  }

  async function scanAll(bots?: string[]): Promise<Result<Scan>> {
    const result = await local.scan(bots ? { bots: bots.filter((id) => !machineIdIn(id)) } : {});
    if (!result.ok) return result;
    const bulkInstall = bulkInstaller.current && { ...bulkInstaller.current };
    const scan = { ...joinScans(result.value, here, [...servers.all.values()]), bulkInstall };
    if (!isRemovalOutdated(scan)) return { ok: true, value: scan };
    await local.controlOperation({ operationId: scan.operation?.id, command: 'dismiss' });
    return { ok: true, value: { ...scan, operation: null } };
  }

  const route = (method: RemoteMethod, request: object): Promise<Result<unknown>> => {
    const machineId = machineIdIn(digText(request, 'id'));
    const site = serverOf(machineId)?.site ?? here;
    const isKnown = machineId === undefined || servers.all.has(machineId) || site.memberOf(machineId);
    return isKnown
      ? site.call(method, request)
      : Promise.resolve({ ok: false, problem: { ...advise('gone'), changed: false } });
  };
  const routed = createApiProxy(route);
  const bulkInstaller = new BulkInstaller(routed, () => deps.emit({ type: 'changed', bots: [] }));

  return {
    ...routed,
    async scan({ bots }) {
      const result = await scanAll(bots);
      if (!bots) {
        firstPaint ??= sleep(FIRST_PAINT_MS);
        void firstPaint.then(() => setImmediate(refreshMachines));
      }
      return result;
    },

    remove: (request) =>
      request.id === undefined ? removeEverything({ local, here, servers }, request) : routed.remove(request),

    serverChoices: asResult(() => servers.choices()),
    addServer: asResult((request) => servers.add(request)),
    cancelAddServer: (address) => {
      servers.cancelAdd(address);
      return Promise.resolve({ ok: true, value: {} });
    },
    reconnect: asResult(async ({ machineId }) => {
      const server = serverOf(machineId);
      const site = server?.site ?? here;
      await server?.connect();
      await (site.memberOf(machineId)?.machine.connect() ?? site.connectAll());
      return {};
    }),
    forgetServer: asResult(async ({ machineId, erase }) => {
      const server = servers.all.get(machineId);
      const removal = erase && server ? await removeFromServer(server, {}) : undefined;
      const problem = removal?.bots.find((bot) => bot.problem)?.problem;
      if (problem) throw new Failure(problem);
      await servers.forget(machineId);
      return {};
    }),
    startBulkInstall: asResult(async ({ installs }) => {
      const known = await scanAll([]);
      if (!known.ok) throw new Failure(known.problem);
      bulkInstaller.start(installs, known.value);
      return {};
    }),
    cancelBulkInstall: () => {
      bulkInstaller.cancel();
      return Promise.resolve({ ok: true, value: {} });
    },
    endBulkInstall: () => {
      bulkInstaller.end();
      return Promise.resolve({ ok: true, value: {} });
    },

    subscribe: events.subscribe,
    watch: () => local.watch(),
    idle: () =>
      bulkInstaller
        .idle()
        .then(() => Promise.all([local.idle(), here.idle()]))
        .then(ignore),
    async close() {
      isClosed = true;
      for (const part of [here, ...servers.all.values()]) part.close();
      await store.flush();
    },
  };
}
