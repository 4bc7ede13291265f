// One server: its SSH connection, the manager of the account that signed in, and the other places there.
import { Failure } from '../manager/advice';
import type { Machine, Scan } from '../manager/api';
import type { Scope } from '../manager/context';
import { RemoteMachine, type MachineDeps } from './machine';
import { findOnServer } from './places/find';
import { pathsOf } from './places/scope';
import { Site, type SiteSpec } from './site';
import { SharedSsh } from './transport/shared-ssh';
import { launchIn } from './transport/shell';
import type { SshConnection } from './transport/ssh';

export interface ServerSpec
  extends Pick<Machine, 'id' | 'name' | 'address' | 'lastSeen'>, Pick<SiteSpec, 'scopeIn'> {
  scope: Scope;
  connect: () => Promise<SshConnection>;
}

export class Server {
  readonly own: RemoteMachine;
  readonly site: Site;
  private readonly ssh: SharedSsh;
  private searching = Promise.resolve();

  constructor({ connect, scopeIn, ...spec }: ServerSpec, deps: MachineDeps) {
    const { id, name } = spec;
    this.ssh = new SharedSsh(name, connect);
    const launch = launchIn(() => this.ssh.shell());
    this.site = new Site(
      {
        serverName: name,
        own: (method, request) => this.own.call(method, request),
        find: () => findOnServer(id, launch, pathsOf(spec.scope)),
        scopeIn,
      },
      deps,
    );
    const launchAndSearch = async (script: string) => {
      const shell = await launch(script);
      this.searching = this.site.search();
      return shell;
    };
    this.own = new RemoteMachine({ ...spec, kind: 'ssh', within: null, launch: launchAndSearch }, deps);
  }

  /** The account that signed in has no Node, as is usual for root and on a NAS. Its places may still have bots. */
  get hasNoNode(): boolean {
    return this.own.problem?.code === 'no-node-there';
  }

  /** Resolves once it has answered and its places are known. Rejects with the reason if there is nothing to manage. */
  async connect(): Promise<void> {
    await this.own.connect().catch((error: unknown) => {
      if (!this.hasNoNode) throw error;
    });
    await this.searching;
    const { problem } = this.describe();
    if (problem) throw new Failure(problem);
  }

  /** In the background. */
  refresh(): void {
    if (this.own.scan || this.hasNoNode) void this.site.search();
    for (const machine of [this.own, ...this.site.members.map((member) => member.machine)]) machine.refresh();
  }

  describe(): Machine {
    const own = this.own.describe();
    const { site } = this;
    const wasBusy = own.wasBusy || site.members.some(({ machine }) => machine.describe().wasBusy);
    if (!this.hasNoNode) return { ...own, wasBusy };
    const problem =
      site.problem ?? (site.found.places.length > 0 ? null : (site.dockerProblem ?? own.problem));
    return problem ? { ...own, problem, wasBusy } : { ...own, state: 'online', problem, lastSeen: null };
  }

  /** The server first. Its places and bots are listed only while it answers. */
  join(): ReturnType<Site['join']> {
    const server = this.describe();
    const { id: machineId, name: machineName } = server;
    if (server.state !== 'online')
      return { machines: [server], bots: [], installs: [], unlistedBots: [], warnings: [] };
    const { scan } = this.own;
    const own: Scan | null = scan && {
      ...scan,
      bots: scan.bots.map((bot) => ({ ...bot, machineId, machineName })),
    };
    const joined = this.site.join(own);
    return { ...joined, machines: [server, ...joined.machines] };
  }

  close(): void {
    this.own.close();
    this.site.close();
    this.ssh.close();
  }
}
