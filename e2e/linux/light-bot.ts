// Bots for quick tests on a machine: the real plugin's bundle, and light-openclaw.mjs for a gateway.
import fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { formatCommand } from '../../app/common/command';
import { sha256 } from '../../app/engine/hash';
import { probe } from '../../app/openclaw/health';
import type { Command } from '../../app/openclaw/run';
import { DATA_FOLDER, PATCH_REPORT_FILE } from '../../patches/card/contract/patch-report';
import { mustRun } from '../rig/cache';
import { sparePort } from '../rig/serve';
import { UNIT } from '../rig/service';
import { Home, type PluginOptions } from '../support/home';
import { unitPath } from '../support/systemd';
import type { Account } from './account';
import { Container, type ContainerOptions } from './container';
import { CONTAINER_OWNER, CONTAINER_STATE_DIR, imageOf } from './image';
import type { Linux } from './linux';
import { waitFor, type Machine } from './machine';

const VERSION = '2026.9.6';
const CONTROLS = '/var/lib/light-bots';
const BUNDLED_ROOT = '/app/dist/extensions/feishu';

export interface LightBot {
  port: number;
  /** As the bot sees it, like `bundle`. */
  stateDir: string;
  bundle: string;
  pristine: Buffer;
  /** Where the test finds a file that the bot sees at `path`, whether or not it runs. */
  pathOutside(path: string): string;
  /** The bundle as it is now. */
  bytes(): Buffer;
  hash(): string;
  /** What the gateway found at each of its starts, the first included. */
  loads(): ('pristine' | 'patched')[];
  starts(): number;
  /** What it does from now on when it starts on a patched bundle. One that will crash is never ready. */
  onPatch(fault: 'lose-channel' | 'crash' | 'crash-when-asked'): void;
  /** It says that it is at work, or that it is not ready, until the returned function is called. */
  hold(what: 'busy' | 'ready'): () => void;
  /** Resolves once the gateway answers. */
  start(): Promise<void>;
  stop(): Promise<void>;
}

export interface AccountBotOptions extends Pick<PluginOptions, 'version' | 'stateDir'> {
  /** By default `service`, for which the account needs `systemd`. `stopped` is a `process` that is not started. */
  as?: 'service' | 'process' | 'stopped';
  unit?: string;
}

export interface AccountBot extends LightBot {
  /** The gateway's command, as for `ExecStart`. */
  command: Command;
  /** Lines for `sh` that start and stop it as a plain process. Root runs them, as in a stand-in `systemctl`. */
  scripts: { start: string; stop: string };
}

export interface ContainerBotOptions extends ContainerOptions, Pick<PluginOptions, 'version'> {
  /** The plugin is among the image's own files, and not in the state dir. */
  bundled?: boolean;
}

export interface ContainerBot extends LightBot {
  name: string;
  image: string;
  /** Removes the container and runs it again. What was on no mount is as it was at first. */
  recreate(): Promise<void>;
}

function writeCore(machine: Machine, core: string): void {
  machine.writeFile(join(core, 'package.json'), JSON.stringify({ name: 'openclaw', version: VERSION }));
  machine.writeFile(
    join(core, 'openclaw.mjs'),
    fs.readFileSync(new URL('light-openclaw.mjs', import.meta.url)),
    0o755,
  );
}

/** Makes a state dir at `folder` of the machine. The bundle's path in the result is relative to it. */
async function writeStateDir(machine: Machine, folder: string, options: PluginOptions) {
  const home = new Home();
  try {
    const { stateDir, bundle, pristine } = await home.addPlugin(options);
    fs.mkdirSync(machine.pathOutside(folder), { recursive: true });
    await mustRun(['cp', '-RT', stateDir, machine.pathOutside(folder)]);
    return { bundle: relative(stateDir, bundle), pristine };
  } finally {
    home.remove();
  }
}

type Parts = Pick<LightBot, 'port' | 'stateDir' | 'bundle' | 'pristine' | 'pathOutside' | 'start' | 'stop'>;

function lightBot(machine: Machine, parts: Parts): LightBot {
  const { port, stateDir, bundle } = parts;
  const control = (name: string) => join(CONTROLS, String(port), name);
  const patchReport = join(stateDir, DATA_FOLDER, PATCH_REPORT_FILE);
  machine.writeFile(control('paths.json'), JSON.stringify({ bundle, patchReport }));
  machine.writeFile(control('starts'), '', 0o666);
  const bytes = () => fs.readFileSync(parts.pathOutside(bundle));
  const loads = () =>
    (machine.readFile(control('starts')).match(/\w+/g) ?? []) as ReturnType<LightBot['loads']>;
  return {
    ...parts,
    bytes,
    hash: () => sha256(bytes()),
    loads,
    starts: () => loads().length,
    onPatch: (fault) => void machine.writeFile(control(fault), ''),
    hold(what) {
      const path = machine.pathOutside(machine.writeFile(control(`hold-${what}`), ''));
      return () => fs.rmSync(path, { force: true });
    },
    async start() {
      await parts.start();
      await waitFor('a light bot to answer', async () => (await probe({ port, tls: false }))?.startedAt);
    },
  };
}

export async function addAccountBot(
  { machine }: Linux,
  account: Account,
  options: AccountBotOptions = {},
): Promise<AccountBot> {
  const { as = 'service', unit = UNIT, version } = options;
  const { name, uid, gid, home, node, systemd } = account;
  const port = await sparePort();
  const stateDir = join(home, options.stateDir ?? '.openclaw');
  const prefix = join(home, '.npm-global');
  const core = join(prefix, 'lib', 'node_modules', 'openclaw');
  writeCore(machine, core);
  const plugin = await writeStateDir(machine, stateDir, { version, core, config: { gateway: { port } } });
  await machine.mustRun(['chown', '-R', `${uid}:${gid}`, prefix, stateDir]);

  const command: Command = [node, join(core, 'openclaw.mjs'), 'gateway', '--port', String(port)];
  const variables = [`HOME=${home}`, `PATH=${dirname(node)}:/usr/bin:/bin`];
  if (options.stateDir) variables.push(`OPENCLAW_STATE_DIR=${stateDir}`);
  const asAccount = [
    'setpriv',
    `--reuid=${uid}`,
    `--regid=${gid}`,
    '--init-groups',
    'env',
    '-i',
    `USER=${name}`,
  ];
  const pidFile = join(CONTROLS, String(port), 'pid');
  const scripts = {
    start: `{ setsid ${formatCommand([...asAccount, ...variables, ...command], 'linux')} </dev/null >/dev/null 2>&1 & echo $! >${pidFile}; }`,
    stop: `while kill "$(cat ${pidFile})"; do sleep 0.05; done 2>/dev/null`,
  };
  if (as === 'service') {
    const settings = [
      `ExecStart=${command.join(' ')}`,
      'Restart=always',
      ...[...variables, `OPENCLAW_SYSTEMD_UNIT=${unit}`].map((variable) => `Environment="${variable}"`),
    ];
    const text = `[Service]\n${settings.join('\n')}\n\n[Install]\nWantedBy=default.target\n`;
    await account.writeFile(unitPath(home, unit), text);
    await systemd.systemctl('enable', unit);
  }
  const order = (verb: 'start' | 'stop') => async () =>
    void (await (as === 'service' ? systemd.systemctl(verb, unit) : machine.mustRun(scripts[verb])));
  const bot = lightBot(machine, {
    ...{ port, stateDir, bundle: join(stateDir, plugin.bundle), pristine: plugin.pristine },
    pathOutside: (path) => machine.pathOutside(path),
    start: order('start'),
    stop: order('stop'),
  });
  if (as !== 'stopped') await bot.start();
  return { ...bot, command, scripts };
}

/** With `bundled`, it has that version of the plugin among its files. */
function lightImage(machine: Machine, bundled?: Pick<PluginOptions, 'version'>): Promise<string> {
  const tag = bundled ? `${VERSION}-feishu${bundled.version ?? ''}` : VERSION;
  const fill = async (root: string) => {
    fs.mkdirSync(machine.pathOutside(CONTROLS), { recursive: true });
    writeCore(machine, join(root, 'app'));
    if (!bundled) return;
    await writeStateDir(machine, join(root, 'app'), { ...bundled, at: relative('/app', BUNDLED_ROOT) });
    fs.rmSync(machine.pathOutside(join(root, 'app', 'openclaw.json')));
  };
  return imageOf(machine, { tag, fill, shown: { [CONTROLS]: { source: CONTROLS, mode: 'rw' } } });
}

/** The machine needs `hasDocker`. */
export async function addContainerBot(
  { machine }: Linux,
  options: ContainerBotOptions,
): Promise<ContainerBot> {
  const { name, bundled, version } = options;
  const port = await sparePort();
  const image = await lightImage(machine, bundled ? { version } : undefined);
  const container = await Container.create(machine, image, options);
  const stateDir = CONTAINER_STATE_DIR;
  async function fillStateDir() {
    const folder = container.pathOnMachine(stateDir);
    const place = bundled ? { at: 'bundled' } : { core: '/app' };
    const plugin = await writeStateDir(machine, folder, { ...place, version, config: { gateway: { port } } });
    await machine.mustRun(`rm -rf ${folder}/bundled && chown -R ${CONTAINER_OWNER} ${folder}`);
    const bundle = bundled
      ? join(BUNDLED_ROOT, relative('bundled', plugin.bundle))
      : join(stateDir, plugin.bundle);
    return { ...plugin, bundle };
  }
  const bot = lightBot(machine, {
    ...{ port, stateDir, ...(await fillStateDir()) },
    pathOutside: (path) => machine.pathOutside(container.pathOnMachine(path)),
    start: () => container.docker('start'),
    stop: () => container.docker('stop'),
  });
  await bot.start();
  async function recreate() {
    await container.replace();
    if (options.state === 'none') await fillStateDir();
    await bot.start();
  }
  return { ...bot, name, image, recreate };
}
