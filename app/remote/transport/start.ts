// Starts the agent from a shell on another machine. The command is copied there first if it is missing or damaged.
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import * as v from 'valibot';
import { errorMessage } from '../../common/read';
import { COMMAND_ENGINES, readCommand, type CommandCopy } from '../../engine/command-copy';
import { advise, Failure } from '../../manager/advice';
import type { Actor } from '../../manager/api';
import type { Scope } from '../../manager/context';
import { Greeting, readMessages } from '../protocol';
import { startScript } from './script';
import type { Shell } from './shell';

const LOADER = 'dist/remote/loader.cjs';
/** Enough to send the command over a slow connection. */
const START_WITHIN_MS = 120_000;
/** A profile script may print a banner, but not without end. */
const MAX_STRAY_LINES = 200_000;
const MAX_DETAIL_CHARS = 300;
/** OpenSSH lets an account in whose password has expired, and then says this in place of running anything. */
const PASSWORD_EXPIRED = 'Password change required';

/** Our command, read and packed at most once for all machines. */
export class CommandBundle {
  private copy?: Promise<CommandCopy>;
  private packed?: Promise<string>;

  constructor(private readonly root: string) {}

  async script({ stateDir, target }: Scope, { client, user }: Actor): Promise<string> {
    const { id, files } = await this.read();
    const loader = files.get(LOADER);
    if (!loader) throw new Error(`${join(this.root, LOADER)} is missing`);
    const scope = [
      ...(stateDir === undefined ? [] : [`--state-dir=${stateDir}`]),
      ...(target === undefined ? [] : ['--', target]),
    ];
    return startScript(loader.toString(), [id, 'serve', `--client=${client}`, `--user=${user}`, ...scope]);
  }

  files(): Promise<string> {
    this.packed ??= this.read().then(async ({ files }) => {
      const json = JSON.stringify([...files].map(([name, bytes]) => [name, bytes.toString('latin1')]));
      return `${(await promisify(gzip)(json)).toString('base64')}\n`;
    });
    return this.packed;
  }

  private read(): Promise<CommandCopy> {
    this.copy ??= readCommand(this.root);
    return this.copy;
  }
}

/**
 * Resolves to the messages that follow the agent's greeting, from a shell that runs the start script. On a failure the
 * shell is closed.
 */
export async function awaitAgent(
  shell: Shell,
  name: string,
  commandBundle: CommandBundle,
): Promise<AsyncGenerator<unknown, void>> {
  // Why a shell ended is the last thing that it said, such as a cloud image's "Please login as the user …".
  let [stderrTail, lastLine] = ['', ''];
  shell.stderr.on('data', (chunk: Buffer) => {
    stderrTail = (stderrTail + String(chunk)).slice(-MAX_DETAIL_CHARS);
  });
  const messages = readMessages(shell.stdout);
  const timer = setTimeout(
    () => shell.stdout.destroy(new Error('it did not answer in time')),
    START_WITHIN_MS,
  );
  try {
    let isSent = false;
    for (let lines = 0; lines < MAX_STRAY_LINES; lines += 1) {
      const { done, value } = await messages.next();
      if (done) throw new Error(stderrTail.trim() || lastLine || 'the connection ended');
      if (typeof value === 'string') lastLine = value.slice(0, MAX_DETAIL_CHARS) || lastLine;
      if (!v.is(Greeting, value)) continue;
      if (value.feishuPatch === 'ready') return messages;
      if (value.feishuPatch === 'no-node')
        throw new Failure(advise('no-node-there', { name, range: COMMAND_ENGINES.node }));
      if (!isSent) shell.stdin.write(await commandBundle.files());
      [isSent, lastLine] = [true, ''];
    }
    throw new Failure(advise('endless-banner', { name }));
  } catch (error) {
    shell.close();
    if (error instanceof Failure) throw error;
    const detail = errorMessage(error);
    if (detail.includes(PASSWORD_EXPIRED))
      throw new Failure(advise('sign-in-refused', { cause: 'expired', name }));
    throw new Failure(advise('cannot-start-there', { name, detail }), { transient: true });
  } finally {
    clearTimeout(timer);
  }
}
