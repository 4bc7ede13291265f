// The manager beside the bot, answering on stdin and stdout. It outlives its connection for as long as an operation
// runs: if it died between a write and the health check, nobody would roll back a patch that breaks the bot.
import { rmSync, utimesSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import { listFolder, orElse, statOf } from '../../common/read';
import { ignore } from '../../engine/durable';
import { createManager, type ManagerOptions } from '../../manager';
import type { Manager } from '../../manager/api';
import { dispatch } from '../../manager/dispatch';
import { AGENT_FOLDER, readMessages, send, IDLE_TIMEOUT_MS, ToAgent } from '../protocol';

/** Another admin may still be on another version of the app. */
const KEEP_UNUSED_COPIES_MS = 30 * 24 * 3_600_000;

function pruneOtherCopies(root: string): void {
  utimesSync(root, new Date(), new Date());
  for (const path of listFolder(dirname(root)).map((name) => join(dirname(root), name))) {
    if (Date.now() - (statOf(path)?.mtimeMs ?? 0) > KEEP_UNUSED_COPIES_MS)
      rmSync(path, { recursive: true, force: true });
  }
}

/** Resolves when the connection has ended, however that came about. */
async function answerCalls(manager: Manager): Promise<void> {
  const { stdin, stdout } = process;
  const silence = setTimeout(() => stdin.destroy(), IDLE_TIMEOUT_MS);
  let stopWatching = ignore;
  stdout.on('error', () => stdin.destroy());
  send(stdout, { feishuPatch: 'ready' });
  try {
    for await (const json of readMessages(stdin)) {
      silence.refresh();
      const message = v.parse(ToAgent, json);
      if (message.type === 'ping') send(stdout, { type: 'pong' });
      else if (message.type === 'watch') stopWatching = manager.watch();
      else {
        const { serial, method, request } = message;
        void dispatch(manager, method, request).then((result) =>
          send(stdout, { type: 'reply', serial, result }),
        );
      }
    }
  } catch {
    // The work goes on, and its outcome is in the bot's record for the next connection.
  }
  clearTimeout(silence);
  stopWatching();
  stdout.end();
}

/** `root` is the copy of the command that runs. Ends the process when it is done. */
export async function serve(options: ManagerOptions): Promise<void> {
  const { root } = options;
  if (basename(dirname(root)) !== AGENT_FOLDER) throw new Error('serve is started by the app, not by hand');
  // WSL hangs up on a process whose wsl.exe has gone.
  process.on('SIGHUP', ignore);
  orElse(() => pruneOtherCopies(root), null);

  const manager = createManager(options);
  let isErased = false;
  manager.subscribe((event) => {
    if (event.type === 'erased') isErased = true;
    else send(process.stdout, { type: 'event', event });
  });
  await answerCalls(manager);
  await manager.idle();
  if (isErased) orElse(() => rmSync(dirname(root), { recursive: true, force: true }), null);
  process.exit(0);
}
