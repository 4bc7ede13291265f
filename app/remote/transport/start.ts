// Starts the agent from a shell on another machine. The command is copied there first if it is missing or damaged.
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import * as v from 'valibot';
import { errorMessage } from '../../common/read';
import { COMMAND_ENGINES, readCommand, type CommandCopy } from '../../engine/command-copy';
import { ignore } from '../../engine/durable';
import { advise, Failure } from '../../manager/advice';
import type { Actor } from '../../manager/api';
import type { Scope } from '../../manager/context';
import { Greeting, readMessages } from '../protocol';
import { startScript } from './script';
import type { Shell } from './shell';

const LOADER = 'dist/remote/loader.cjs';
/** Enough to send the command over a slow connection. */
const START_WITHIN_MS = 120_000;
/** A profile script may print a banner. */
const MAX_STRAY_LINES = 1_000;
const MAX_DETAIL_CHARS = 300;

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

/** Resolves to the messages that follow the agent's greeting. On a failure the shell is closed. */
export async function startManager(
  shell: Shell,
  {
    name,
    commandBundle,
    scope,
    actor,
  }: { name: string; commandBundle: CommandBundle; scope: Scope; actor: Actor },
): Promise<AsyncGenerator<unknown, void>> {
  let stderrTail = '';
  shell.stdin.on('error', ignore);
  shell.stderr.on('data', (chunk: Buffer) => {
    stderrTail = (stderrTail + String(chunk)).slice(-MAX_DETAIL_CHARS);
  });
  const messages = readMessages(shell.stdout);
  const timer = setTimeout(
    () => shell.stdout.destroy(new Error('it did not answer in time')),
    START_WITHIN_MS,
  );
  try {
    shell.stdin.write(await commandBundle.script(scope, actor));
    const greetings = new Set<string>();
    for (let lines = 0; lines < MAX_STRAY_LINES; lines += 1) {
      const { done, value } = await messages.next();
      if (done) break;
      if (!v.is(Greeting, value)) continue;
      const { feishuPatch: greeting } = value;
      if (greeting === 'ready') return messages;
      if (greeting === 'no-node')
        throw new Failure(advise('no-node-there', { name, range: COMMAND_ENGINES.node }));
      if (greetings.has(greeting)) break;
      greetings.add(greeting);
      shell.stdin.write(
        await (greeting === 'send-command' ? commandBundle.files() : commandBundle.script(scope, actor)),
      );
    }
    throw new Error(stderrTail.trim() || 'the connection ended');
  } catch (error) {
    shell.close();
    if (error instanceof Failure) throw error;
    const detail = errorMessage(error);
    throw new Failure(advise('cannot-start-there', { name, detail }), { transient: true });
  } finally {
    clearTimeout(timer);
  }
}
