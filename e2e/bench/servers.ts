// Ten servers against one, each a real sshd 100 ms away; and the app's launch with a dead server against without.
// The servers share this machine's cores with the app, which real ones do not.
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { sleep } from '../../app/common/process';
import { appDataDir } from '../../app/manager';
import type { Scan } from '../../app/manager/api';
import { createJoinedManager, type JoinedManager } from '../../app/remote';
import { ServerStore } from '../../app/remote/store';
import { lineTo } from '../remote/line';
import { lacksSshd, startServer } from '../remote/sshd';
import { Home, ROOT } from '../support/home';
import { value } from '../support/manager';
import { addBotWithoutPlugin } from '../window/states';
import { launchTime } from './launch';
import { median } from './median';
import { printTable } from './table';

const SERVERS = 10;
const DELAY_MS = 100;
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 7);
/** What two runs of the same launch differ by. */
const NOISE = 1.05;

if (lacksSshd()) process.exit(1);
const cleanUps: (() => unknown)[] = [];

function newHome(): Home {
  const home = new Home();
  cleanUps.unshift(() => home.remove());
  return home;
}

async function newServer() {
  const { sshd, home, close } = await startServer();
  const line = await lineTo(sshd.port, DELAY_MS);
  cleanUps.unshift(() => line.close(), close);
  await home.addPlugin();
  await sshd.own();
  const { host, user, keyFile, hostKey } = sshd;
  return { home, request: { host, port: line.port, user, keyFile, hostKey } };
}
type Server = Awaited<ReturnType<typeof newServer>>;

/** From asking for a scan until the list has this many bots. */
async function scanTime(manager: JoinedManager, bots: number): Promise<number> {
  const began = performance.now();
  let scan: Scan = await value(manager.scan({}));
  while (scan.bots.length !== bots) {
    const problem = scan.machines?.find((machine) => machine.problem)?.problem;
    if (problem) throw new Error(problem.what.en);
    await sleep(5);
    scan = await value(manager.scan({ bots: [] }));
  }
  return performance.now() - began;
}

async function measure(servers: Server[]): Promise<{ connect: number; scan: number }> {
  const { platform } = newHome();
  const first = createJoinedManager({ root: ROOT, platform });
  for (const { request } of servers) await value(first.addServer(request));
  await first.close();
  const [connects, scans]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await sleep(500);
    const manager = createJoinedManager({ root: ROOT, platform });
    connects.push(await scanTime(manager, servers.length));
    // A new profile, which only a search finds, shows that each server has really been asked.
    const added = servers.map(({ home }) => addBotWithoutPlugin(join(home.path, '.openclaw-new')));
    scans.push(await scanTime(manager, 2 * servers.length));
    await manager.close();
    for (const folder of added) rmSync(folder, { recursive: true });
  }
  return { connect: median(connects), scan: median(scans) };
}

/** The dead server takes the connection and says nothing, which keeps the app waiting longest. */
async function launches(): Promise<[without: number, withDead: number]> {
  const mute = createServer((socket) => socket.on('error', () => {}).resume());
  await once(mute.listen(0, '127.0.0.1'), 'listening');
  cleanUps.unshift(() => mute.close());
  const [plain, withDead] = [newHome(), newHome()];
  for (const home of [plain, withDead]) await home.addPlugin();
  const { port } = mute.address() as AddressInfo;
  await new ServerStore(appDataDir(withDead.platform)).save({ host: '127.0.0.1', port, user: 'bot' });
  const launch = (home: Home) => launchTime(home, join(ROOT, 'dist', 'main', 'main.cjs'), '[role=option]');
  const times: [number[], number[]] = [[], []];
  // In turn, so that both meet the same load. The first of each only fills the caches.
  for (let n = 0; n <= 2 * ROUNDS; n++) {
    times[0].push(await launch(plain));
    times[1].push(await launch(withDead));
  }
  return [median(times[0].slice(1)), median(times[1].slice(1))];
}

const row = (what: string, base: number, time: number, limit?: number) => [
  ...[what, `${base.toFixed(0)} ms`, `${time.toFixed(0)} ms`, `${(time / base).toFixed(2)}×`],
  ...(limit === undefined ? ['none', ''] : [`${limit}×`, time / base <= limit]),
];

try {
  const servers: Server[] = [];
  while (servers.length < SERVERS) servers.push(await newServer());
  const [one, ten] = [await measure(servers.slice(0, 1)), await measure(servers)];
  printTable(
    ['What', 'Base', 'Measured', 'Ratio', 'Target', 'Met'],
    [
      row('Scan: one server, ten', one.scan, ten.scan, 2),
      row('Sign in, start and scan: one server, ten', one.connect, ten.connect),
      row('Launch to the local list: no server, a dead one', ...(await launches()), NOISE),
    ],
  );
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
