// The manager for one run of the command: of this computer or of one server, with the places there.
// Unlike the window's, it waits for every place before it answers.
import { createEmitter } from '../common/emitter';
import { yieldToEventLoop } from '../common/event-loop';
import { ignore } from '../engine/durable';
import { createManager } from '../manager';
import { advise, Failure, toProblem } from '../manager/advice';
import type { Actor, Manager, ManagerEvent, Removal, Result, Scan } from '../manager/api';
import { currentPlatform } from '../openclaw/platform';
import { createApiProxy, type Call } from './connection';
import type { MachineDeps } from './machine';
import { pathsOf, scopeIn, type Selection } from './places/scope';
import { promptedSignIn, type SignInOptions } from './prompted-sign-in';
import { joinRemovals, removeFromPlaces } from './remove-everything';
import { Server } from './server';
import { machineIdIn, type Site } from './site';
import { thisComputer } from './this-computer';
import { CommandBundle } from './transport/start';

export interface CommandOptions extends Selection {
  root: string;
  actor: Actor;
  /** For a server. */
  signIn?: SignInOptions;
}

interface Reached {
  site: Site;
  /** The first scan of the account that we began as, once the places are known. */
  start: () => Promise<Result<Scan>>;
  close: () => void;
}

function reachThisComputer(options: CommandOptions, deps: MachineDeps): Reached {
  const { root, scope, actor, place } = options;
  const local = createManager({ root, ...scope, actor });
  local.subscribe((event) => deps.emit(event));
  const site = thisComputer(local, currentPlatform(), options, deps);
  // The search's shell is started first, so that it runs while this process is busy with its own scan.
  const scan = () => yieldToEventLoop().then(() => local.scan({}));
  const start = async () => (await Promise.all([site.search(), place === undefined ? scan() : NOT_ASKED]))[1];
  return { site, start, close: () => site.close() };
}

function reachServer(options: CommandOptions, signIn: SignInOptions, deps: MachineDeps): Reached {
  const prompted = promptedSignIn(signIn);
  const server: Server = new Server(
    {
      id: '',
      name: prompted.name,
      address: null,
      lastSeen: null,
      connect: () => prompted.connect(),
      scope: options.place === undefined ? options.scope : {},
      scopeIn: (place) => scopeIn(place, { ...options, takesInsidePaths: server.hasNoNode }),
    },
    deps,
  );
  async function start(): Promise<Result<Scan>> {
    await server.connect().catch(ignore);
    // The first search did not know yet that the paths can only be a place's.
    if (server.hasNoNode && pathsOf(options.scope).length > 0) await server.site.search();
    const { scan, problem } = server.own;
    if (scan) return options.place === undefined ? { ok: true, value: scan } : NOT_ASKED;
    return { ok: false, problem: server.describe().problem ?? problem ?? NOT_ASKED.problem };
  }
  return { site: server.site, start, close: () => server.close() };
}

const NOT_ASKED = { ok: false, problem: { ...advise('gone'), changed: false } } as const;

function joinScans(site: Site, own: Scan | null): Scan {
  const joined = site.join(own);
  const scans = [own, ...site.members.map(({ machine }) => machine.scan)].filter((scan) => scan !== null);
  const isOfListedBot = (id?: string) =>
    id === undefined || [...joined.bots, ...joined.unlistedBots].some((bot) => bot.id === id);
  const unreached = joined.machines.flatMap(({ problem }) => problem ?? []);
  const unique = <Item extends { path: string }>(items: Item[]) => [
    ...new Map(items.map((item) => [item.path, item])).values(),
  ];
  return {
    ...joined,
    operation: own?.operation ?? null,
    searched: unique(scans.flatMap(({ searched }) => searched)),
    lookAlikes: unique(scans.flatMap(({ lookAlikes }) => lookAlikes)),
    warnings: [
      ...scans.flatMap(({ warnings }) => warnings).filter(({ subject }) => isOfListedBot(subject.bot)),
      ...unreached,
      ...joined.warnings,
    ],
  };
}

export function commandManager(options: CommandOptions): Manager & { close(): void } {
  const { root, actor, signIn, place } = options;
  const events = createEmitter<ManagerEvent>();
  const deps = {
    commandBundle: new CommandBundle(root),
    actor,
    isWatching: false,
    emit: events.emit,
    saveLastSeen: ignore,
  };
  const { site, start, close } = signIn
    ? reachServer(options, signIn, deps)
    : reachThisComputer(options, deps);
  const routed = createApiProxy((method, request) => site.call(method, request));
  let started: Promise<Scan | null> | undefined;

  /** Resolves to the own account's scan, if it takes part. Rejects if no manager at all has answered. */
  async function startAll(): Promise<Scan | null> {
    const own = await start();
    await site.connectAll();
    if (own.ok) return own.value;
    const machines = site.members.map(({ machine }) => machine);
    if (machines.some(({ scan }) => scan)) return null;
    const known = site.found.places.map(({ name }) => name);
    const wasSearched = own === NOT_ASKED || known.length > 0;
    if (place !== undefined && wasSearched && machines.length === 0)
      throw new Failure(
        site.problem ?? site.dockerProblem ?? advise('no-such-place', { name: place, known }),
      );
    throw new Failure(machines[0]?.problem ?? own.problem);
  }

  async function scan(own: Scan | null, bots?: string[]): Promise<Scan> {
    if (!bots) return joinScans(site, own);
    await Promise.all(site.members.map(({ machine }) => machine.rescan(bots)));
    const again = own && (await routed.scan({ bots: bots.filter((id) => !machineIdIn(id)) }));
    if (again && !again.ok) throw new Failure(again.problem);
    return joinScans(site, again?.value ?? null);
  }

  async function removeAll(own: Scan | null, restart?: boolean): Promise<Result<Removal>> {
    const within = await removeFromPlaces(site, { restart });
    if (!own) return { ok: true, value: within };
    const result = await routed.remove({ restart });
    return result.ok ? { ok: true, value: joinRemovals([result.value, within]) } : result;
  }

  const call: Call = async (method, request: { id?: string; bots?: string[]; restart?: boolean }) => {
    const own = await (started ??= startAll());
    if (method === 'scan') return { ok: true, value: await scan(own, request.bots) };
    if (request.id !== undefined) return site.call(method, request);
    if (method === 'remove') return removeAll(own, request.restart);
    // What names no bot, such as a pack, is for the one place that was named or is all there is.
    const first = own ? undefined : site.members.find(({ machine }) => machine.scan)?.machine;
    return first ? first.call(method, request) : site.call(method, request);
  };

  return {
    ...createApiProxy((method, request) =>
      call(method, request).catch((error: unknown) => ({ ok: false, problem: toProblem(error) })),
    ),
    subscribe: events.subscribe,
    watch: () => ignore,
    idle: () => site.idle(),
    close,
  };
}
