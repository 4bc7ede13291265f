#!/usr/bin/env node
// The `openclaw` of a light bot. Its gateway is a real process that starts at once, and does as light-bot.ts says
// through the files in a folder named after its port.
import fs from 'node:fs';
import { createServer, get } from 'node:http';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

const CRASH_AFTER_MS = 300;

const args = process.argv.slice(2);
const [, profile] = args[0] === '--profile' ? args.splice(0, 2) : [];
const stateDir =
  process.env.OPENCLAW_STATE_DIR ?? join(homedir(), profile ? `.openclaw-${profile}` : '.openclaw');
const readJson = (path) => JSON.parse(fs.readFileSync(path, 'utf8'));
const readPort = () => readJson(join(stateDir, 'openclaw.json')).gateway.port;

function writeJson(path, value) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(`${path}.new`, JSON.stringify(value));
  fs.renameSync(`${path}.new`, path);
}

function runGateway() {
  process.title = 'openclaw-gateway';
  const { pid } = process;
  const port = readPort();
  const control = (name) => `/var/lib/light-bots/${port}/${name}`;
  const has = (name) => fs.existsSync(control(name));
  const lock = join(stateDir, 'tmp', `openclaw-${process.getuid()}`, 'gateway.state.lock');
  let startedAt, isConnected, isDoomed;

  function load() {
    startedAt = Date.now();
    const { bundle, patchReport } = readJson(control('paths.json'));
    const [, revision] =
      /\n\/\/ feishu-patch format=\d+ revision=(\d+)/.exec(fs.readFileSync(bundle, 'utf8')) ?? [];
    isDoomed = revision && (has('crash') || has('crash-when-asked'));
    isConnected = !(revision && has('lose-channel'));
    writeJson(lock, { pid, port, ownerId: crypto.randomUUID() });
    if (isDoomed && has('crash')) setTimeout(() => process.exit(1), CRASH_AFTER_MS);
    if (revision && !isDoomed)
      writeJson(patchReport, { version: 1, revision: Number(revision), pid, loadedAt: Date.now() });
    fs.appendFileSync(control('starts'), revision ? 'patched\n' : 'pristine\n');
  }

  function stop() {
    fs.rmSync(lock, { force: true });
    process.exit(0);
  }

  const answers = {
    readyz() {
      const failing = isDoomed || has('hold-ready') ? ['startup-sidecars'] : [];
      return { ready: failing.length === 0, failing, uptimeMs: Date.now() - startedAt };
    },
    status() {
      const running = isConnected && !isDoomed;
      return { channelAccounts: { feishu: [{ accountId: 'default', running, connected: running }] } };
    },
    'gateway.restart.preflight': () => ({ safe: !has('hold-busy') }),
    'gateway.restart.request'(response) {
      // As the real one does, it leaves its restart to systemd if that seems to run it.
      response.on('close', process.env.INVOCATION_ID ? stop : load);
      return { ok: true };
    },
  };
  createServer((request, response) => {
    if (isDoomed && has('crash-when-asked')) process.exit(1);
    const answer = answers[request.url.slice(1)]?.(response);
    response
      .writeHead(answer ? 200 : 404)
      .end(JSON.stringify(answer ?? { ok: false, error: 'unknown method' }));
  }).listen(port, '127.0.0.1', load);
  // A container's first process gets no signal that it does not handle.
  process.on('SIGTERM', stop).on('SIGINT', stop);
}

function fail(error) {
  console.log(JSON.stringify({ ok: false, error }));
  process.exitCode = 1;
}

const ask = (method) =>
  get({ host: '127.0.0.1', port: readPort(), path: `/${method}`, agent: false }, (response) => {
    if (response.statusCode !== 200) process.exitCode = 1;
    response.pipe(process.stdout);
  }).on('error', ({ message }) => fail(message));

const command = args.join(' ');
if (/^gateway( run)?( --|$)/.test(command)) runGateway();
else if (command.startsWith('gateway call ')) ask(args[2]);
else if (command.startsWith('channels status')) ask('status');
else if (command.startsWith('config validate')) console.log(JSON.stringify({ valid: true }));
else fail('unknown command');
