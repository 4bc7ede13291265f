// A rig's real gateway on a machine: as an account's user service, or in a container. The state dir is the rig's own,
// mounted there, so `rig.bundle`, `rig.chat()`, `rig.until` and `rig.gateway.log` work as ever.
//
//   const rig = await prepareRig();
//   const bot = await moveToContainer(linux, rig, { name: 'openclaw', state: 'volume' });
//   await rig.start();
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { tryReadText } from '../../app/common/read';
import { probe } from '../../app/openclaw/health';
import { mustRun } from '../rig/cache';
import { appIdOf } from '../rig/config';
import { linkToHost } from '../rig/home';
import type { Rig } from '../rig/rig';
import { dropIn, PRINT_UNIT, UNIT } from '../rig/service';
import { writeFile } from '../support/home';
import { unitPath } from '../support/systemd';
import type { Account } from './account';
import { Container, type ContainerOptions } from './container';
import { CONTAINER_STATE_DIR, CONTAINER_USER, imageOf } from './image';
import type { Linux } from './linux';
import { PATH, waitFor, type Identity, type Machine } from './machine';
import { MachineGateway } from './machine-gateway';

/** Each rig's home is mounted in here, for its preload, its certificate and its temporary files. */
const RIGS = '/var/lib/rigs';
/** Of a rig's environment, what would keep a bot from being as it is on a server. */
const NOT_CARRIED = /^(HOME|PATH|SHELL|FEISHU_PATCH_HOME_ONLY|OPENCLAW_NO_RESPAWN)$/;

export interface RealBot {
  /** As the bot sees it. */
  stateDir: string;
  /** Resolves once it serves and is connected to Feishu, as after a restart that has just been made. */
  ready(): Promise<void>;
  /**
   * From its next start, it dies while it loads the plugin whenever the bundle is patched. After three crashes or kills
   * in five minutes, OpenClaw starts with no channels until they are that old, whatever the bundle.
   * Returns the function that ends the crashes.
   */
  crashOnPatch(): () => void;
}

/** Gives the rig's files to `owner`, with the paths that they have on the machine. */
async function handOver(machine: Machine, rig: Rig, owner: Identity, core: string) {
  const folder = join(RIGS, String(rig.gatewayPort));
  const stateDir = join(owner.home, '.openclaw');
  const moved = (text: string) => text.replaceAll(rig.stateDir, stateDir).replaceAll(rig.home, folder);
  const preload = join(folder, 'real-preload.cjs');
  const carried = Object.entries(rig.env).flatMap(([name, value]) =>
    value === undefined || NOT_CARRIED.test(name) ? [] : [[name, moved(value)] as const],
  );
  const env = { ...Object.fromEntries(carried), NODE_OPTIONS: `--require ${preload}` };
  writeFile(join(rig.home, 'env.json'), JSON.stringify(env));
  fs.copyFileSync(new URL('real-preload.cjs', import.meta.url), join(rig.home, 'real-preload.cjs'));
  fs.copyFileSync(new URL('../rig/loopback.cjs', import.meta.url), join(rig.home, 'loopback.cjs'));
  const config = join(rig.stateDir, 'openclaw.json');
  writeFile(config, moved(fs.readFileSync(config, 'utf8')));
  await linkToHost(rig.stateDir, { core });
  await mustRun(['chown', '-RhP', `${owner.uid}:${owner.gid}`, rig.home]);
  await machine.mount(rig.home, folder, 'rw');
  // In memory, since each start copies the whole plugin there.
  await machine.mustRun(['mount', '-t', 'tmpfs', 'none', join(folder, 'tmp')]);

  const isReady = async () =>
    (await probe({ port: rig.gatewayPort, tls: false }))?.failing?.length === 0 &&
    rig.connection.isOpen(appIdOf());
  const bot: RealBot = {
    stateDir,
    ready: () => waitFor('the gateway to be ready', isReady),
    crashOnPatch() {
      const path = writeFile(join(rig.home, 'crash-on-patch'), moved(rig.bundle));
      return () => fs.rmSync(path);
    },
  };
  return { bot, folder, preload, env };
}

/** Adds the account, with Node and OpenClaw only in its home, and the unit that OpenClaw writes. */
export async function moveToAccount(
  linux: Linux,
  rig: Rig,
  name: string,
): Promise<RealBot & { account: Account }> {
  const { machine } = linux;
  const account = await linux.addAccount(name, { systemd: true, node: rig.host.node });
  const { systemd, node, home } = account;
  const modules = join(home, '.npm-global', 'lib', 'node_modules');
  const core = join(modules, 'openclaw');
  const { bot, folder, preload, env } = await handOver(machine, rig, account, core);
  await machine.mustRun(['mkdir', '-p', modules], { user: name });
  await machine.mount(dirname(rig.host.core), modules);
  await machine.mount(rig.stateDir, bot.stateDir, 'rw');
  // Whoever runs its `openclaw`, and with whatever environment, gets the preload.
  const entry = fs
    .readFileSync(join(rig.host.core, 'openclaw.mjs'), 'utf8')
    .replace('\n', `\nimport '${preload}';\n`);
  await machine.cover(
    join(core, 'openclaw.mjs'),
    machine.writeFile(join(folder, 'openclaw.mjs'), entry, 0o755),
  );

  const printUnit = machine.writeFile(join(folder, 'print-unit.mjs'), fs.readFileSync(PRINT_UNIT));
  const unit = await machine.mustRun([node, printUnit, core, String(rig.gatewayPort)], {
    user: name,
    env: { ...env, PATH: `${dirname(node)}:${PATH}` },
  });
  await account.writeFile(unitPath(home, UNIT), unit);
  await systemd.addDropIn(UNIT, dropIn(join(folder, 'gateway.log'), env));
  await systemd.systemctl('enable', UNIT);
  rig.useGateway(
    new MachineGateway(machine, {
      log: () => tryReadText(join(rig.home, 'gateway.log')),
      start: () => systemd.systemctl('start', UNIT),
      async stop(kill) {
        // That fails if it has ended already.
        if (kill) await systemd.systemctl('kill', '--signal=SIGKILL', UNIT).catch(() => {});
        await systemd.systemctl('stop', UNIT);
      },
    }),
  );
  return { ...bot, account };
}

/** The machine needs `hasDocker`. `recreate` removes the container and runs it again. */
export async function moveToContainer(
  { machine }: Linux,
  rig: Rig,
  options: ContainerOptions & { state?: 'bind' | 'volume' },
): Promise<RealBot & { name: string; recreate(): Promise<void> }> {
  const { bot, env } = await handOver(machine, rig, CONTAINER_USER, '/app');
  const { version, node, core } = rig.host;
  const modules = `/var/lib/hosts/${version}`;
  const image = await imageOf(machine, {
    tag: `${version}-real`,
    node,
    fill: () => machine.mount(dirname(core), modules),
    shown: {
      '/app': { source: join(modules, 'openclaw'), mode: 'ro' },
      '/node_modules': { source: modules, mode: 'ro' },
      [RIGS]: { source: RIGS, mode: 'rw' },
    },
  });
  const variables = Object.entries(env).map((pair) => `--env=${pair.join('=')}`);
  const container = await Container.create(machine, image, {
    ...options,
    args: [...variables, ...(options.args ?? [])],
  });
  await machine.mount(rig.stateDir, container.pathOnMachine(CONTAINER_STATE_DIR), 'rw');
  rig.useGateway(
    new MachineGateway(machine, {
      log: () => container.log,
      start: () => container.docker('start'),
      stop: (kill) => container.docker('stop', ...(kill ? ['-t', '0'] : [])),
    }),
  );
  async function recreate() {
    await rig.stop();
    await container.replace();
    await rig.start();
  }
  return { ...bot, name: options.name, recreate };
}
