// The manager beside the bot, answering on stdin and stdout. It outlives its connection for as long as an operation
// runs: if it died between a write and the health check, nobody would roll back a patch that breaks the bot.
import { cpSync, rmSync, utimesSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import { isFolder, listFolder, orElse, statOf } from '../../common/read';
import { ignore } from '../../engine/durable';
import { appDataDir, createManager, type ManagerOptions } from '../../manager';
import type { Manager, ManagerEvent } from '../../manager/api';
import { dispatch } from '../../manager/dispatch';
import { APP_FOLDERS, CONTAINER_DATA } from '../../manager/stores/app-data';
import { PLACE_VARIABLE } from '../../openclaw/place';
import { currentPlatform } from '../../openclaw/platform';
import {
  AGENT_FOLDER,
  FAILURE_VARIABLE,
  IDLE_TIMEOUT_MS,
  LAST_WORDS,
  readMessages,
  RESUME_VARIABLE,
  send,
  ToAgent,
} from '../protocol';

/** Another admin may still be on another version of the app. */
const KEEP_UNUSED_COPIES_MS = 30 * 24 * 3_600_000;

function pruneOtherCopies(root: string): void {
  utimesSync(root, new Date(), new Date());
  const copies = listFolder(dirname(root)).filter((name) => name !== CONTAINER_DATA);
  for (const path of copies.map((name) => join(dirname(root), name))) {
    if (Date.now() - (statOf(path)?.mtimeMs ?? 0) > KEEP_UNUSED_COPIES_MS)
      rmSync(path, { recursive: true, force: true });
  }
}

/** Release 1.0 kept a container's packs in its home folder, where they are lost when it is recreated. */
function movePacksToMount(): void {
  const platform = currentPlatform();
  const from = join(
    appDataDir({ ...platform, env: { ...platform.env, [PLACE_VARIABLE]: '' } }),
    APP_FOLDERS.packs,
  );
  const to = join(appDataDir(platform), APP_FOLDERS.packs);
  if (from === to || !isFolder(from)) return;
  cpSync(from, to, { recursive: true });
  rmSync(from, { recursive: true });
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
  orElse(movePacksToMount, null);

  const manager = createManager(options);
  const seen = new Set<ManagerEvent['type']>();
  const { [RESUME_VARIABLE]: resumeAfter, [FAILURE_VARIABLE]: failure } = process.env;
  manager.subscribe((event) => {
    seen.add(event.type);
    if (event.type !== 'erased' && !resumeAfter) send(process.stdout, { type: 'event', event });
  });
  if (!resumeAfter) await answerCalls(manager);
  else if (!(await manager.resume({ hasCrashed: resumeAfter === 'crashed', failure }))) process.exit(1);
  await manager.idle();
  if (seen.has('handed-over')) console.error(LAST_WORDS.restart);
  else if (resumeAfter) console.error(LAST_WORDS.resumed);
  else if (seen.has('erased')) orElse(() => rmSync(dirname(root), { recursive: true, force: true }), null);
  process.exit(0);
}
