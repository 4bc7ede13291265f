// The manager beside the bot, answering on stdin and stdout. It outlives its connection for as long as an operation
// runs. A connection that comes meanwhile is passed on to it, and one that comes later finds the outcome in a file.
import { once } from 'node:events';
import { rmSync, utimesSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { basename, dirname, join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import * as v from 'valibot';
import { dig, digList, listFolder, orElse, tryReadJson, statOf } from '../../common/read';
import { ignore, saveFile } from '../../engine/durable';
import { sha256 } from '../../engine/hash';
import { createManager } from '../../manager';
import type { Scope } from '../../manager/context';
import { dispatch } from '../../manager/dispatch';
import type { KeptOutcome } from '../../manager/operations/runner';
import { AGENT_FOLDER, messagesOf, send, SILENCE_MS, ToAgent } from '../protocol';

/** Another admin may still be on another version of the app. */
const KEEP_UNUSED_COPIES_MS = 30 * 24 * 3_600_000;

/**
 * A socket's path may be only about 100 bytes long, so it is named from within its folder.
 * Node binds and connects before it returns.
 */
function within<T>(folder: string, work: () => T): T {
  const back = process.cwd();
  process.chdir(folder);
  try {
    return work();
  } finally {
    process.chdir(back);
  }
}

/** Whether a manager was still at work here, and has had this connection. */
async function passOn(root: string, socketName: string): Promise<boolean> {
  const socket = within(root, () => connect(socketName));
  // One that is just leaving closes the connection without a greeting.
  await once(socket, 'readable').catch(ignore);
  if (socket.readableLength === 0) return !socket.destroy();
  process.stdin.pipe(socket).pipe(process.stdout);
  await once(socket, 'close').catch(ignore);
  return true;
}

function pruneOtherCopies(root: string): void {
  utimesSync(root, new Date(), new Date());
  for (const path of listFolder(dirname(root)).map((name) => join(dirname(root), name))) {
    if (Date.now() - (statOf(path)?.mtimeMs ?? 0) > KEEP_UNUSED_COPIES_MS)
      rmSync(path, { recursive: true, force: true });
  }
}

class Agent {
  private readonly manager;
  /** The bots whose outcome has reached nobody. */
  private readonly unseen: Set<string | null>;
  private peers = 0;
  private isErased = false;

  constructor(
    private readonly root: string,
    private readonly scope: Scope,
    private readonly files: { socket: string; outcomes: string },
  ) {
    // Only this very copy of the command reads the file, so its id is the format's version.
    const outcomes = digList(tryReadJson(files.outcomes), 'outcomes') as KeptOutcome[];
    this.unseen = new Set(outcomes.map(({ operation }) => operation.botId));
    this.manager = createManager({ root, ...scope }, outcomes);
    this.manager.subscribe((event) => {
      if (event.type === 'operation') this.unseen.add(event.operation.botId);
    });
  }

  async attend(input: Readable, output: Writable): Promise<void> {
    this.peers += 1;
    const stops = [this.manager.subscribe((event) => send(output, { type: 'event', event }))];
    const silence = setTimeout(() => input.destroy(), SILENCE_MS);
    output.on('error', () => input.destroy());
    send(output, { feishuPatch: 'ready' });
    try {
      for await (const json of messagesOf(input)) {
        silence.refresh();
        const message = v.parse(ToAgent, json);
        if (message.type === 'ping') send(output, { type: 'pong' });
        else if (message.type === 'watch') stops.push(this.manager.watch());
        else if (message.type === 'seen') this.unseen.delete(message.botId);
        else void this.answer(message, output);
      }
    } catch {
      // However the connection ends, the work goes on.
    }
    clearTimeout(silence);
    for (const stop of stops) stop();
    output.end();
    this.peers -= 1;
    await this.leaveIfDone();
  }

  private async answer({ serial, method, request }: ToAgent & { type: 'call' }, output: Writable) {
    const result = await dispatch(this.manager, method, request);
    const isEverything =
      method === 'remove' && !dig(request, 'id') && Object.values(this.scope).every((path) => !path);
    if (isEverything && dig(result, 'value', 'complete')) this.isErased = true;
    send(output, { type: 'reply', serial, result });
  }

  private async leaveIfDone(): Promise<void> {
    await this.manager.idle();
    const outcomes = this.manager.outcomes().filter(({ operation }) => this.unseen.has(operation.botId));
    if (this.peers === 0 && outcomes.length > 0)
      await saveFile(this.files.outcomes, JSON.stringify({ outcomes })).catch(ignore);
    if (this.peers > 0) return;
    const spent = [this.files.socket, ...(outcomes.length > 0 ? [] : [this.files.outcomes])];
    for (const path of this.isErased ? [dirname(this.root)] : spent)
      orElse(() => rmSync(path, { recursive: true, force: true }), null);
    process.exit(0);
  }
}

/** `root` is the copy of the command that runs. Ends the process when it is done. */
export async function serve(root: string, scope: Scope): Promise<void> {
  if (basename(dirname(root)) !== AGENT_FOLDER) throw new Error('serve is started by the app, not by hand');
  // WSL hangs up on a process whose wsl.exe has gone.
  process.on('SIGHUP', ignore);
  const key = sha256(JSON.stringify([scope.stateDir, scope.target])).slice(0, 8);
  const socketName = `${key}.sock`;
  if (await passOn(root, socketName)) process.exit(0);

  orElse(() => pruneOtherCopies(root), null);
  const files = { socket: join(root, socketName), outcomes: join(root, `${key}.json`) };
  const far = new Agent(root, scope, files);
  rmSync(files.socket, { force: true });
  // On a disk that has no sockets, the bundle's lock still keeps two managers apart.
  const server = createServer((socket) => void far.attend(socket, socket)).on('error', ignore);
  within(root, () => server.listen(socketName));
  await far.attend(process.stdin, process.stdout);
  // It stays for another connection, whose end is then the process's.
  await new Promise(ignore);
}
