// Puts real files into the states that the window has to explain.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { createTwoFilesPatch } from 'diff';
import { zipSync } from 'fflate';
import { appendBlock } from '../../app/engine/block';
import { sha256 } from '../../app/engine/hash';
import { SETTINGS_FILE } from '../../patches/card/contract/settings';
import { DATA_FOLDER, PATCH_REPORT_FILE, type PatchReport } from '../../patches/card/contract/patch-report';
import { readManifest } from '../../patches/tools/artifacts';
import { holdGatewayLock } from '../support/gateway-lock';
import { writeFile, type Home, type Plugin } from '../support/home';

export const patchedHash = ({ pristine }: Plugin): string | undefined =>
  readManifest().builds.find((build) => build.pristineSha256 === sha256(pristine))?.patchedSha256;

export const bytesOf = ({ bundle }: Plugin): Buffer => readFileSync(bundle);
export const isPristine = (plugin: Plugin): boolean => bytesOf(plugin).equals(plugin.pristine);

export const backupsOf = ({ bundle }: Plugin): string[] =>
  readdirSync(dirname(bundle))
    .filter((name) => name.startsWith('.monitor.backup-'))
    .map((name) => join(dirname(bundle), name));

export const savedSettings = ({ stateDir }: Plugin): unknown =>
  JSON.parse(readFileSync(join(stateDir, DATA_FOLDER, SETTINGS_FILE), 'utf8'));

/** Returns the state dir. */
export function addBotWithoutPlugin(stateDir: string): string {
  const config = { gateway: { port: 1 }, channels: { feishu: { appId: 'cli_made_up' } } };
  return dirname(writeFile(join(stateDir, 'openclaw.json'), JSON.stringify(config)));
}

export function addBotOnLarksPlugin(stateDir: string): void {
  const root = join(addBotWithoutPlugin(stateDir), 'extensions', 'openclaw-lark');
  writeFile(
    join(root, 'package.json'),
    JSON.stringify({ name: '@larksuite/openclaw-lark', version: '2026.9.1' }),
  );
  writeFile(
    join(root, 'openclaw.plugin.json'),
    JSON.stringify({ id: 'openclaw-lark', channels: ['feishu'] }),
  );
}

export async function patch(home: Home, plugin: Plugin): Promise<void> {
  const { exitCode, stderr } = await home.cli('install', plugin.bundle);
  if (exitCode !== 0) throw new Error(stderr);
}

export function patchWithEarlierRevision({ bundle, pristine }: Plugin, revision = 0): void {
  writeFileSync(bundle, appendBlock(pristine, { revision, bytes: Buffer.from('// An earlier card.\n') }));
}

export function setVersion({ root }: Plugin, version: string): void {
  const manifest = join(root, 'package.json');
  writeFileSync(
    manifest,
    JSON.stringify({ ...(JSON.parse(readFileSync(manifest, 'utf8')) as object), version }),
  );
}

/** A build that neither we nor npm know. */
export function makeUnknown(plugin: Plugin): void {
  appendFileSync(plugin.bundle, '// A newer build.\n');
  setVersion(plugin, '2099.1.1');
}

/** What reinstalling the plugin does to a patched copy. */
export async function patchAndLose(home: Home, plugin: Plugin): Promise<void> {
  await patch(home, plugin);
  writeFileSync(plugin.bundle, plugin.pristine);
}

/** Holds the lock as the shell installer does. Returns the function that releases it. */
export function lock({ bundle }: Plugin, pid = process.pid): () => void {
  const path = join(dirname(bundle), '.monitor-install.lock');
  writeFile(join(path, 'pid'), `${pid}\n`);
  writeFile(join(path, 'at'), `${Math.floor(Date.now() / 1000)}\n`);
  return () => rmSync(path, { recursive: true });
}

/** Root may write anywhere, unless it gives that power up. */
export const OBEY_PERMISSIONS = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];

export function canObeyPermissions(): boolean {
  const [program, ...args] = OBEY_PERMISSIONS;
  return program ? spawnSync(program, [...args, 'true']).status === 0 : process.platform !== 'win32';
}

/** Returns the function that makes it writable again. */
export function makeReadOnly({ bundle }: Plugin): () => void {
  chmodSync(dirname(bundle), 0o555);
  return () => chmodSync(dirname(bundle), 0o755);
}

/** A zip in the shell installer's layout, whose patch appends `code` to the bundle. */
export function makePack({ root, pristine }: Plugin, code: string): { zip: Buffer; patchedSha256: string } {
  const patched = pristine.toString() + code;
  const diff = Buffer.from(createTwoFilesPatch('original.mjs', 'patched.mjs', pristine.toString(), patched));
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as { version: string };
  const entry = {
    version,
    original_sha256: sha256(pristine),
    patched_sha256: sha256(patched),
    patch_sha256: sha256(diff),
    patch: 'extra.patch',
  };
  const manifest = Buffer.from(JSON.stringify({ schema: 1, versions: [entry] }));
  const zip = zipSync({ 'patches/MANIFEST.json': manifest, 'patches/extra.patch': diff });
  return { zip: Buffer.from(zip), patchedSha256: entry.patched_sha256 };
}

export async function patchWithPack(home: Home, plugin: Plugin): Promise<void> {
  const zip = writeFile(join(home.path, 'team.zip'), makePack(plugin, '// The team’s own patch.\n').zip);
  const { pack } = JSON.parse((await home.cli('import', zip, '--yes', '--json')).stdout) as {
    pack: { id: string };
  };
  await home.cli('install', plugin.bundle, '--pack', pack.id);
}

export interface Gateway {
  config: { gateway: { port: number } };
  restart: () => void;
  /** From now on it takes each call and gives no answer. */
  fallSilent: () => void;
  close: () => void;
}

/** Answers the health probe as a gateway does, for the screens that need a bot to be running and no more. */
export async function runningGateway(): Promise<Gateway> {
  let startedAt = Date.now();
  let isSilent = false;
  const server = createServer((_, response) => {
    if (!isSilent) response.end(JSON.stringify({ ready: true, uptimeMs: Date.now() - startedAt }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    config: { gateway: { port: (server.address() as AddressInfo).port } },
    restart: () => void (startedAt = Date.now()),
    fallSilent: () => void (isSilent = true),
    close: () => server.close().closeAllConnections(),
  };
}

/** A running bot whose `openclaw` says that it is at work for ever, and loads the card when told to restart. */
export async function addBusyBot(
  home: Home,
  defer: (cleanUp: () => unknown) => void,
  { connected = true } = {},
) {
  const { config, close } = await runningGateway();
  defer(close);
  const core = join(home.path, 'core');
  writeFile(join(core, 'package.json'), JSON.stringify({ name: 'openclaw', version: '2026.9.6' }));
  const plugin = await home.addPlugin({ core, config });
  const lock = holdGatewayLock(plugin.stateDir, config.gateway.port);
  defer(lock.release);
  const patchReportPath = join(plugin.stateDir, DATA_FOLDER, PATCH_REPORT_FILE);
  const patchReport = { version: 1, revision: readManifest().revision, pid: process.pid };
  const account = { accountId: 'default', running: true, connected };
  writeFile(
    join(core, 'openclaw.mjs'),
    `import fs from 'node:fs';
    if (process.argv.includes('gateway.restart.request')) {
      ${lock.renewSource}
      fs.writeFileSync(${JSON.stringify(patchReportPath)}, JSON.stringify({ ...${JSON.stringify(patchReport)}, loadedAt: Date.now() }));
    }
    console.log(JSON.stringify({ safe: false, channelAccounts: { feishu: [${JSON.stringify(account)}] } }));`,
  );
  return { plugin, wasRestarted: () => existsSync(patchReportPath) };
}

/** With `env`, the real npm waits to start until `release` is called. */
export function holdNpm(home: Home): { env: NodeJS.ProcessEnv; release: () => void } {
  const hold = writeFile(
    join(home.path, 'hold.cjs'),
    `while (process.argv.includes('pack') && !require('node:fs').existsSync(__filename + '.released'))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);`,
  );
  const release = () => writeFileSync(`${hold}.released`, '');
  return { env: { NODE_OPTIONS: `--require ${JSON.stringify(hold)}` }, release };
}

const TURN_AT = Date.now();

export const GOOD_TURN: Partial<PatchReport> = {
  lastTurn: { at: TURN_AT, calls: 14, delivery: 'card' },
  lastAttempts: [{ at: TURN_AT, account: 'default' }],
};

/** Feishu refused the card for want of a scope. */
export const REFUSED_TURN: Partial<PatchReport> = {
  lastTurn: { at: TURN_AT, calls: 2, delivery: 'fallback' },
  lastAttempts: [
    { at: TURN_AT, account: 'default', refusal: { code: 99991672, scopes: ['cardkit:card:write'] } },
  ],
};

/** What the payload leaves once a gateway has loaded it. */
export function leavePatchReport({ stateDir }: Plugin, more: Partial<PatchReport> = {}): void {
  const { revision } = readManifest();
  const patchReport: PatchReport = { version: 1, revision, pid: process.pid, loadedAt: Date.now(), ...more };
  writeFile(join(stateDir, DATA_FOLDER, PATCH_REPORT_FILE), JSON.stringify(patchReport));
}
