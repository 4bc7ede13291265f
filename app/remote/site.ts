// This computer or one server, as a whole: the manager of the account that we began as, and one for each other place.
import { hostname } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { sleep } from '../common/process';
import { digText } from '../common/read';
import { createRescanQueue } from '../common/rescan';
import { ignore } from '../engine/durable';
import { advise, Failure, toProblem } from '../manager/advice';
import type { Machine, ManagerApi, Problem, Result, Scan } from '../manager/api';
import type { Scope } from '../manager/context';
import { connectionLost, createApiProxy, type Call, type RemoteMethod } from './connection';
import { keepContainerOn } from './keep-container-on';
import { RemoteMachine, type MachineDeps } from './machine';
import type { FoundPlaces } from './places/find';
import { toOutside } from './places/folders';
import { NO_ANSWER } from './places/listing';
import { sightingsOf, type Sighting } from './places/owner';
import type { Place } from './places/place';

/** No event says that a stopped container has been started. */
const LOOK_AT_STOPPED_MS = 15_000;

export interface SiteSpec {
  /** Null for this computer. */
  serverName: string | null;
  own: Call;
  find(): Promise<FoundPlaces | null>;
  /** Null leaves the place out. */
  scopeIn(place: Place): Scope | null;
}

export interface Member {
  place: Place;
  machine: RemoteMachine;
}

/** Undefined for an id with no machine's id before it. */
export const machineIdIn = (id = ''): string | undefined => /^(\w+):/.exec(id)?.[1];

export class Site {
  /** Accounts first, then containers. */
  members: Member[] = [];
  /** Every place that the last search found, also those that are left out. */
  found: FoundPlaces = { places: [] };
  /** Why the last search failed. */
  problem: Problem | null = null;
  /** Resolves once a search that began after the call has ended. New places connect in the background. */
  readonly search = createRescanQueue(() => this.searchNow());
  private sightings: Sighting[] = [];
  private timer?: NodeJS.Timeout;
  private isClosed = false;

  constructor(
    private readonly spec: SiteSpec,
    private readonly deps: MachineDeps,
  ) {}

  /** Set if there is a Docker engine that would not say what it runs. */
  get dockerProblem(): Problem | null {
    const { dockerFailure: detail } = this.found;
    const name = this.spec.serverName ?? hostname();
    return detail === undefined ? null : { ...advise('docker-refused', { name, detail }), changed: false };
  }

  memberOf(machineId: string | undefined): Member | undefined {
    return this.members.find(({ place }) => place.id === machineId);
  }

  /** Resolves once each place has answered or failed. */
  async connectAll(): Promise<void> {
    await Promise.all(this.members.map(({ machine }) => machine.connect().catch(ignore)));
  }

  /** The bots of all places, each of them once, and the places that are worth listing. */
  join(
    own: Scan | null,
  ): Pick<Scan, 'bots' | 'installs' | 'unlistedBots' | 'warnings'> & { machines: Machine[] } {
    const members = this.members.filter(({ machine }) => !machine.isClosed);
    const parts = [
      { scan: own, place: undefined, machine: undefined },
      ...members.map((member) => ({ ...member, scan: member.machine.scan })),
    ];
    const all = parts.flatMap(({ scan, place, machine }) =>
      scan
        ? scan.bots.map((bot) => ({
            bot: machine ? { ...bot, machineId: machine.spec.id, machineName: machine.fullName } : bot,
            scan,
            place,
          }))
        : [],
    );
    this.sightings = all;
    const hidden = new Set(all.filter((one) => sightingsOf(one, all)[0] !== one).map(({ bot }) => bot.id));
    const bots = all.map(({ bot }) => bot).filter(({ id }) => !hidden.has(id));
    const isListed = ({ place, machine: { scan, problem } }: Member) =>
      scan
        ? bots.some(({ machineId }) => machineId === place.id)
        : // A container with no Node only uses the bot's folder or port, as a backup or a proxy does.
          place.isExpected && !(place.container && problem?.code === 'no-node-there');
    // Many accounts may not use Docker and have no bot in it. One that is in it shows as none, or as a mere folder.
    const mayMissBots =
      bots.length === 0 || bots.some(({ restartBy }) => !restartBy) || this.found.dockerFailure === NO_ANSWER;
    const warning = this.problem ?? (mayMissBots ? this.dockerProblem : null);
    return {
      warnings: warning ? [warning] : [],
      bots,
      installs: parts.flatMap(({ scan }) => scan?.installs ?? []).filter(({ botId }) => !hidden.has(botId)),
      unlistedBots: parts.flatMap(({ scan }) => scan?.unlistedBots ?? []),
      machines: members.filter(isListed).map(({ machine }) => machine.describe()),
    };
  }

  /** The manager that is outside this container, and can schedule a job for it. */
  apiOutside({ parentId }: Place): ManagerApi {
    const parent = this.memberOf(parentId)?.machine;
    return createApiProxy(parent ? (method, request) => parent.call(method, request) : this.spec.own);
  }

  async call(method: RemoteMethod, request: { id?: string }): Promise<Result<unknown>> {
    const { id } = request;
    const place = this.memberOf(machineIdIn(id))?.place;
    if (id === undefined || !place) return this.route(method, request);
    if (method === 'keepOn') {
      const direct = createApiProxy((method, request) => this.route(method, request));
      // A job that was switched on through the bot's folder, from outside, stays in charge until it is switched off.
      for (const other of this.otherSightingsOf(id)) {
        const theirs = await direct.keepOn({ id: other });
        if (theirs.ok && theirs.value.on) return direct.keepOn({ ...request, id: other });
      }
      if (place.container)
        return keepContainerOn(place.name, this.apiOutside(place), direct, { ...request, id });
    }
    const result = await this.route(method, request);
    if (method === 'remove' && result.ok && place.container)
      await this.apiOutside(place).keepContainerOn({ container: place.name, on: false });
    return result;
  }

  /** On Windows, this process is what restarts a container and has its patch taken back. */
  async idle(): Promise<void> {
    while (this.members.some(({ machine }) => machine.isRestarting && !machine.isClosed)) await sleep(200);
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    for (const { machine } of this.members) machine.close();
  }

  private route(method: RemoteMethod, request: object): Promise<Result<unknown>> {
    const member = this.memberOf(machineIdIn(digText(request, 'id')));
    return member ? member.machine.call(method, request) : this.spec.own(method, request);
  }

  private otherSightingsOf(id: string): string[] {
    const sighting = this.sightings.find(({ bot }) => bot.id === id || bot.installId === id);
    const others = sighting
      ? sightingsOf(sighting, this.sightings).filter((other) => other !== sighting)
      : [];
    return others.map(({ bot }) => bot.id);
  }

  private async searchNow(): Promise<void> {
    const { serverName } = this.spec;
    const summary = () => JSON.stringify([this.problem, this.dockerProblem, this.found.places.length]);
    const before = summary();
    try {
      const found = await this.spec.find();
      if (!found) throw new Failure(connectionLost(serverName ?? hostname()));
      if (this.isClosed) return;
      [this.found, this.problem] = [found, null];
      this.update(found.places);
    } catch (error) {
      this.problem = toProblem(error);
    }
    if (summary() !== before) this.deps.emit({ type: 'changed', bots: [] });
    clearTimeout(this.timer);
    if (this.deps.isWatching && this.members.some(({ place }) => place.container?.usesHelper))
      this.timer = setTimeout(() => void this.search(), LOOK_AT_STOPPED_MS).unref();
  }

  private update(places: Place[]): void {
    const previous = this.members;
    const current = places.flatMap((place) => {
      const member = previous.find((known) => known.place.id === place.id);
      if (!member) return this.memberFor(place) ?? [];
      const hasChanged = !isDeepStrictEqual(member.place.container, place.container);
      member.place = place;
      // A new agent starts in the container as it is now.
      if (hasChanged && !member.machine.isClosed) member.machine.reconnect().catch(ignore);
      return member;
    });
    const missing = previous.filter((member) => !current.includes(member));
    // One with no mount is not listed between its stop and its start.
    this.members = [...current, ...missing.filter(({ machine }) => machine.isRestarting)];
    for (const { machine } of missing.filter((member) => !this.members.includes(member))) {
      machine.close();
      this.deps.emit({ type: 'changed', bots: [`${machine.spec.id}:`] });
    }
    for (const member of current) if (!previous.includes(member)) member.machine.refresh();
  }

  private memberFor(place: Place): Member | undefined {
    const { id, kind, name, parentId } = place;
    const scope = this.spec.scopeIn(place);
    if (!scope) return undefined;
    let isFirst = true;
    const launch = async (script: string) => {
      // A container may have stopped or been recreated since, and wsl.exe would start a distro that has been stopped.
      if (!isFirst) await this.search();
      isFirst = false;
      if (this.problem) throw new Failure(this.problem);
      if (!this.members.includes(member)) throw new Failure(advise('gone'));
      return member.place.launch(script);
    };
    const distro = this.found.places.find((other) => other.id === parentId && other.kind === 'wsl');
    const within = distro?.name ?? this.spec.serverName;
    const outsidePath = (path: string) => toOutside(member.place.folders, path);
    const spec = { id, kind, name, within, address: null, lastSeen: null, scope, launch, outsidePath };
    const member: Member = { place, machine: new RemoteMachine(spec, this.deps) };
    return member;
  }
}
