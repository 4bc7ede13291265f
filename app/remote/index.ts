// The one manager that the window sees: this computer's, joined with the manager of each other machine.
// A scan never waits for another machine. It includes each one's last scan, and a `changed` event follows a newer one.
import { setTimeout as sleep } from 'node:timers/promises';
import { createEmitter } from '../common/emitter';
import { digText } from '../common/read';
import { appDataDir, createManager, currentActor, type ManagerOptions } from '../manager';
import { advise, Failure, toProblem } from '../manager/advice';
import type { Manager, ManagerEvent, Result, Scan, ServersApi } from '../manager/api';
import { currentPlatform } from '../openclaw/platform';
import { Guests } from './guests';
import { createApiProxy, type RemoteMethod } from './connection';
import type { RemoteMachine, MachineDeps } from './machine';
import { BulkInstaller } from './bulk-install';
import { removeEverything } from './remove-everything';
import { removeFromMachine, Servers } from './servers';
import { ServerStore, type Keychain } from './store';
import { CommandBundle } from './transport/start';

export type { Keychain };

export interface JoinedManager extends Manager, ServersApi {
  /** Closes the connections. Operations on other machines keep running. */
  close(): Promise<void>;
}

/** Loading the SSH client and connecting would take CPU from a window that is drawing its first list. */
const FIRST_PAINT_MS = 150;

const asResult =
  <Request, Reply>(work: (request: Request) => Promise<Reply>) =>
  (request: Request): Promise<Result<Reply>> =>
    work(request).then(
      (value) => ({ ok: true, value }),
      (error: unknown) => ({ ok: false, problem: toProblem(error) }),
    );

/** Undefined for an id of this computer's. */
const machineIdIn = (id = '') => /^(\w+):/.exec(id)?.[1];

function joinScans(local: Scan, servers: Servers, guests: Guests): Scan {
  const managed = guests.managedFolders();
  const hidden = local.bots.filter(({ stateDir }) => managed.includes(stateDir ?? '')).map(({ id }) => id);
  const machines = [
    ...guests.describe(local),
    ...[...servers.machines.values()].map((server) => server.describe()),
  ];
  const remoteScans = machines.flatMap(({ id, name }) => {
    const scan = (servers.machines.get(id) ?? guests.machines.get(id))?.scan;
    return scan
      ? { ...scan, bots: scan.bots.map((bot) => ({ ...bot, machineId: id, machineName: name })) }
      : [];
  });
  return {
    ...local,
    machines,
    bots: [
      ...local.bots.filter(({ id }) => !hidden.includes(id)),
      ...remoteScans.flatMap(({ bots }) => bots),
    ],
    installs: [
      ...local.installs.filter(({ botId }) => !hidden.includes(botId)),
      ...remoteScans.flatMap(({ installs }) => installs),
    ],
    warnings: local.warnings.filter(({ subject }) => !hidden.includes(subject.bot ?? '')),
  };
}

/** With a `stateDir`, no distro or container is looked for. */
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
    emit: events.emit,
    saveLastSeen: (id, at) => store.saveLastSeen(id, at),
  };
  const servers = new Servers(store, platform, deps, keychain);
  const guests = new Guests(platform, deps);
  const allMachines = () => [...guests.machines.values(), ...servers.machines.values()];
  let isClosed = false;
  let firstPaint: Promise<void> | undefined;

  function machineOf(id: string): RemoteMachine {
    const machine = servers.machines.get(id) ?? guests.machines.get(id);
    if (!machine) throw new Failure(advise('gone'));
    return machine;
  }

  function refreshMachines(): void {
    if (isClosed) return;
    for (const machine of allMachines()) machine.refresh();
    if (options.stateDir === undefined) void guests.search();
  }

  async function scanAll(bots?: string[]): Promise<Result<Scan>> {
    const result = await local.scan(bots ? { bots: bots.filter((id) => !machineIdIn(id)) } : {});
    if (!result.ok) return result;
    const bulkInstall = bulkInstaller.current && { ...bulkInstaller.current };
    return { ok: true, value: { ...joinScans(result.value, servers, guests), bulkInstall } };
  }

  const route = (method: RemoteMethod, request: object): Promise<Result<unknown>> => {
    const machineId = machineIdIn(digText(request, 'id'));
    if (machineId === undefined)
      return (local[method] as (request: object) => Promise<Result<unknown>>)(request);
    const machine = servers.machines.get(machineId) ?? guests.machines.get(machineId);
    return (
      machine?.call(method, request) ??
      Promise.resolve({ ok: false, problem: { ...advise('gone'), changed: false } })
    );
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
      request.id === undefined
        ? removeEverything({ local, servers, machines: allMachines() }, request)
        : routed.remove(request),

    serverChoices: asResult(() => servers.choices()),
    addServer: asResult((request) => servers.add(request)),
    cancelAddServer: (address) => {
      servers.cancelAdd(address);
      return Promise.resolve({ ok: true, value: {} });
    },
    reconnect: asResult(async ({ machineId }) => {
      await machineOf(machineId).connect();
      return {};
    }),
    forgetServer: asResult(async ({ machineId, erase }) => {
      const removal = erase ? await removeFromMachine(machineOf(machineId)) : undefined;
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
    endBulkInstall: () => {
      bulkInstaller.end();
      return Promise.resolve({ ok: true, value: {} });
    },

    subscribe: events.subscribe,
    watch: () => local.watch(),
    idle: () => bulkInstaller.idle().then(() => local.idle()),
    async close() {
      isClosed = true;
      for (const machine of allMachines()) machine.close();
      await store.flush();
    },
  };
}
