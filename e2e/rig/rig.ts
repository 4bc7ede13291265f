// A real OpenClaw gateway with the real Feishu plugin, between stand-ins for Feishu and the model.
// By default it is the bot that people run: the newest host, the long connection, and OpenClaw's own tools.
//
//   const rig = await startRig({ patched: true });
//   const { messages, calls } = await rig.chat().turn(scenarios.tools3);
//   await rig.close();
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { DEFAULT_PAIRING } from '../../app/openclaw/pairings';
import { run, type Finished } from '../../app/openclaw/run';
import { FeishuStandIn, type StandInOptions } from '../../patches/stand-in/feishu';
import type { Fields } from '../../patches/stand-in/protocol';
import { CLI } from '../support/home';
import { mustRun } from './cache';
import { Chat, type ChatOptions } from './chat';
import {
  appIdOf,
  gatewayConfig,
  mergeConfig,
  type Account,
  type ConfigParts,
  type ConnectionMode,
} from './config';
import { serveFeishu, type FeishuServer } from './feishu-server';
import { GatewayProcess, type Gateway, type SupervisedGateway } from './gateway';
import { activeBundle, createHome, managePlugin, writeFiles, writePlugin, type Home } from './home';
import { openclawHost, type Host } from './host';
import type { LongConnection } from './long-connection';
import { startModel, type ScriptedModel } from './model';
import { WORKSPACE_FILES } from './scenarios';
import { sparePort } from './serve';
import { installService, type GatewayService } from './service';
import { postEvent } from './webhook';

export const DEFAULT_VERSION = DEFAULT_PAIRING.plugin;
const PRELOAD = fileURLToPath(new URL('loopback.cjs', import.meta.url));
const START_TIMEOUT_MS = 400_000;
const WAIT_TIMEOUT_MS = 180_000;
const QUIET_MS = 600;
const DISPATCH_ENDED = /\]: (?:broadcast )?dispatch complete|failed to dispatch message/;

export interface RigOptions extends Pick<StandInOptions, 'latencyMs' | 'switches'> {
  /** The plugin's version. */
  version?: string;
  /** By default the newest host for the newest plugin, and for any other the host of its own version. */
  hostVersion?: string;
  /** An edited copy of that host to run in its place, such as `januaryHost()`. */
  host?: Host;
  /** For every account that names no `connectionMode` of its own. */
  connection?: ConnectionMode;
  patched?: boolean;
  /** Runs the gateway under a real systemd, and not as from a terminal. Skip the test if `lacksSystemd()`. */
  service?: boolean;
  verbose?: ConfigParts['verbose'];
  api?: ConfigParts['api'];
  /** Feishu accounts besides `default`, each with its own keys, such as `renderMode`. */
  accounts?: Record<string, Fields>;
  /** Merged into openclaw.json; null removes a key. */
  config?: Fields;
  /** Local plugins: id to the source of a `register(api)` function. */
  plugins?: Record<string, string>;
  /** The tools that each of them registers, which OpenClaw wants declared. */
  pluginTools?: Record<string, string[]>;
  /** Put in the agent's workspace. */
  files?: Record<string, string | Uint8Array>;
  /** Added to the environment; undefined removes a variable. */
  env?: NodeJS.ProcessEnv;
}

interface Parts extends Home {
  host: Host;
  feishu: FeishuStandIn;
  feishuServer: FeishuServer;
  model: ScriptedModel;
  accounts: Record<string, Account>;
  gatewayPort: number;
  service?: GatewayService;
}

export class Rig {
  readonly host: Host;
  readonly feishu: FeishuStandIn;
  readonly connection: LongConnection;
  readonly model: ScriptedModel;
  readonly home: string;
  readonly stateDir: string;
  readonly workspace: string;
  /** The gateway's environment. A command run with it finds this home and no other. */
  readonly env: NodeJS.ProcessEnv;
  readonly gatewayPort: number;
  readonly #parts: Parts;
  #gateway: Gateway | undefined;
  #supervised: SupervisedGateway | undefined;
  #dispatchesDue = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.host = parts.host;
    this.feishu = parts.feishu;
    this.connection = parts.feishuServer.connection;
    this.model = parts.model;
    this.home = parts.home;
    this.stateDir = parts.stateDir;
    this.workspace = parts.workspace;
    this.env = parts.env;
    this.gatewayPort = parts.gatewayPort;
    if (parts.service) this.useGateway(parts.service);
  }

  /** From now on `start` starts this one, and no process of the rig's own. */
  useGateway(gateway: SupervisedGateway): void {
    this.#gateway = this.#supervised = gateway;
  }

  /** The path of the bundle that a gateway would load now. */
  get bundle(): string {
    return activeBundle(this.stateDir);
  }

  get service(): GatewayService {
    if (!this.#parts.service) throw new Error('The rig has no service.');
    return this.#parts.service;
  }

  /** The service, or else the latest run of the gateway, with its `log` and `pid`. */
  get gateway(): Gateway {
    if (!this.#gateway) throw new Error('The gateway has not been started.');
    return this.#gateway;
  }

  /** Patches the plugin as a user would, with the built command. */
  async patch(): Promise<void> {
    await mustRun([process.execPath, CLI, 'install', '--state-dir', this.stateDir], { env: this.env });
  }

  async rollBack(): Promise<void> {
    await mustRun([process.execPath, CLI, 'rollback', '--state-dir', this.stateDir], { env: this.env });
  }

  openclaw(...args: string[]): Promise<Finished> {
    const { node, core } = this.host;
    return run([node, join(core, 'openclaw.mjs'), ...args], { env: this.env, timeoutMs: START_TIMEOUT_MS });
  }

  /**
   * Approves the code that a newcomer was sent. The first person to pair is written to the config as the owner, and the
   * gateway then restarts the channel, which fails a message that arrives meanwhile. So this waits for that restart.
   */
  async approvePairing(reply: string): Promise<void> {
    const [, code = ''] = /approve feishu (\w+)/.exec(reply) ?? [];
    const readConfig = () => readFile(join(this.stateDir, 'openclaw.json'), 'utf8');
    const reloads = () => this.gateway.count(/hot reload applied/);
    const connections = () => this.gateway.count(/ws client ready/) - this.gateway.count(/ws client closed/);
    const before = { config: await readConfig(), reloads: reloads(), connections: connections() };
    const { exitCode, stderr } = await this.openclaw('pairing', 'approve', 'feishu', code);
    if (exitCode !== 0) throw new Error(`The pairing was not approved: ${stderr}`);
    if ((await readConfig()) === before.config) return;
    await this.until(
      'the channel to restart',
      () => reloads() > before.reloads && connections() >= before.connections,
    );
  }

  /** `openclaw plugins update`, which goes to the registry. */
  updatePlugin(version: string): Promise<void> {
    return managePlugin(this.host, this.home, 'update', version);
  }

  get isRunning(): boolean {
    return this.#gateway?.running ?? false;
  }

  /** Resolves once every account can take messages, or has been refused its connection. */
  async start(): Promise<void> {
    if (this.isRunning) throw new Error('The gateway is running already.');
    const { connection } = this;
    const { refusals } = connection;
    const gateway = this.#supervised ?? new GatewayProcess(this.host, { cwd: this.workspace, env: this.env });
    const earlierChars = gateway.log.length;
    const log = () => gateway.log.slice(earlierChars);
    this.#gateway = gateway;
    this.#dispatchesDue = gateway.count(DISPATCH_ENDED);
    await this.#supervised?.start();
    const isServed = ({ appId, connectionMode, webhookPort }: Account) =>
      connectionMode === 'webhook'
        ? new RegExp(`Webhook server listening.*:${webhookPort}`).test(log())
        : connection.isOpen(appId) || connection.refusals > refusals;
    const isUp = () => {
      const failure = /.*(?:channel exited|invalid appId).*/.exec(log());
      if (failure) throw new Error(`The Feishu channel did not start: ${failure[0]}`);
      return Object.values(this.#parts.accounts).every(isServed) && log().includes('[gateway] ready');
    };
    await this.until('the gateway to start', isUp, START_TIMEOUT_MS);
  }

  /** SIGKILL ends it as a crash would. Either way it can be started again. */
  async stop(signal: 'SIGTERM' | 'SIGKILL' = 'SIGTERM'): Promise<void> {
    await this.#gateway?.stop(signal);
    // 2026.9.5 leaves a 60 MB copy of the plugin behind on each run.
    const { tmp } = this.#parts;
    for (const name of await readdir(tmp)) {
      if (name.startsWith('openclaw-plugin-build-'))
        await rm(join(tmp, name), { recursive: true, force: true });
    }
  }

  /** Ends everything and removes the home folder. */
  async close(): Promise<void> {
    await (this.#parts.service?.systemd.close() ?? this.#gateway?.stop('SIGKILL'));
    this.#parts.feishuServer.close();
    this.model.close();
    await rm(this.home, { recursive: true, force: true, maxRetries: 3 });
  }

  chat(options: ChatOptions = {}): Chat {
    const account = this.#parts.accounts[options.account ?? 'default'];
    if (!account) throw new Error(`The rig has no account "${options.account}".`);
    const { feishu, model } = this;
    const expectDispatch = () => void (this.#dispatchesDue += 1);
    const deliver = (event: Fields) =>
      account.connectionMode === 'webhook'
        ? postEvent(account, event)
        : this.connection.push(account.appId, event);
    return new Chat(
      { feishu, model, deliver, expectDispatch, settled: () => this.settled() },
      account,
      options,
    );
  }

  /** Waits until every message has been dispatched, and the model and Feishu have been left alone for a moment. */
  async settled(): Promise<void> {
    try {
      await this.until('the turn to end', () => this.gateway.count(DISPATCH_ENDED) >= this.#dispatchesDue);
    } catch (error) {
      // Later tests on this gateway should not wait for the same lost turn.
      this.#dispatchesDue = this.gateway.count(DISPATCH_ENDED);
      throw error;
    }
    const endedAt = Date.now();
    const lastActiveAt = () =>
      Math.max(endedAt, this.model.lastActiveAt(), this.#parts.feishuServer.lastActiveAt());
    await this.until('the calls to end', () => Date.now() - lastActiveAt() >= QUIET_MS);
  }

  /** Fails with the end of the gateway's log if it exits first, or time runs out. */
  async until(what: string, condition: () => unknown, timeoutMs = WAIT_TIMEOUT_MS): Promise<void> {
    const deadline = Date.now() + timeoutMs;
    while (!condition()) {
      const { running, log } = this.gateway;
      if (!running || Date.now() > deadline) {
        const cause = running ? 'Time ran out' : 'The gateway exited';
        throw new Error(`${cause} while waiting for ${what}. Its log ends:\n${log.slice(-4000)}`);
      }
      await sleep(50);
    }
  }
}

/** Lays out the home folder and starts the stand-ins, but not the gateway. */
export async function prepareRig(options: RigOptions = {}): Promise<Rig> {
  const {
    version = DEFAULT_VERSION,
    hostVersion = version === DEFAULT_VERSION ? DEFAULT_PAIRING.host : version,
    connection = 'websocket',
    api = 'openai-completions',
    verbose = 'off',
  } = options;
  const host = options.host ?? (await openclawHost(hostVersion));
  const home = await createHome(host, version);
  const feishu = new FeishuStandIn(options);
  const feishuServer = await serveFeishu(feishu);
  const model = await startModel();
  const gatewayPort = await sparePort();

  const accounts: Record<string, Account> = {};
  for (const [id, config] of Object.entries<Fields>({ default: {}, ...options.accounts })) {
    const connectionMode = (config.connectionMode as ConnectionMode | undefined) ?? connection;
    accounts[id] = { appId: appIdOf(id), connectionMode, webhookPort: await sparePort(), config };
  }
  const plugins: Record<string, string> = {};
  for (const [id, register] of Object.entries(options.plugins ?? {})) {
    plugins[id] = await writePlugin(home.home, id, register, options.pluginTools?.[id]);
  }
  const config = gatewayConfig({
    ...{ hostVersion, api, verbose, accounts, plugins, gatewayPort },
    modelPort: model.port,
    workspace: home.workspace,
    logFile: join(home.tmp, 'openclaw.log'),
  });
  await writeFiles(home.stateDir, {
    'openclaw.json': JSON.stringify(mergeConfig(config, options.config ?? {}), null, 2),
  });
  await writeFiles(home.workspace, { ...WORKSPACE_FILES, ...options.files });
  await writeFiles(home.home, { 'stand-in.pem': feishuServer.certificate });
  const env = {
    ...home.env,
    NODE_EXTRA_CA_CERTS: join(home.home, 'stand-in.pem'),
    NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`,
    FPM_FEISHU_PORT: String(feishuServer.port),
    ...options.env,
  };
  const service = options.service
    ? await installService(host, { ...home, env, port: gatewayPort })
    : undefined;
  Object.assign(env, service?.systemd.env);
  const rig = new Rig({ ...home, env, host, feishu, feishuServer, model, accounts, gatewayPort, service });
  return options.patched ? orClose(rig, rig.patch()) : rig;
}

export async function startRig(options: RigOptions = {}): Promise<Rig> {
  const rig = await prepareRig(options);
  return orClose(rig, rig.start());
}

async function orClose(rig: Rig, step: Promise<void>): Promise<Rig> {
  try {
    await step;
    return rig;
  } catch (error) {
    await rig.close();
    throw error;
  }
}
