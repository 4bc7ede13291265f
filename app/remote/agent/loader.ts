// The first of our code to run on another machine. It is sent with each connection, so what checks the copy of
// the command there does not come from that copy.
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { gunzipSync } from 'node:zlib';
import { errorMessage } from '../../common/read';
import { COMMAND_ENTRY, placeCommand, readCommand } from '../../engine/command-copy';
import { inheritOwner } from '../../engine/durable';
import { containerOf } from '../../openclaw/place';
import { AGENT_FOLDER, send } from '../protocol';

async function receiveFiles(): Promise<Map<string, Buffer>> {
  const lines = createInterface({ input: process.stdin });
  send(process.stdout, { feishuPatch: 'send-command' });
  const [line] = (await once(lines, 'line')) as [string];
  lines.close();
  const files = JSON.parse(gunzipSync(Buffer.from(line, 'base64')).toString()) as [string, string][];
  return new Map(files.map(([name, bytes]) => [name, Buffer.from(bytes, 'latin1')]));
}

async function load(id: string, args: string[]): Promise<void> {
  const folder = containerOf(process.env)?.folder ?? join(homedir(), AGENT_FOLDER);
  if ((await readCommand(join(folder, id)).catch(() => null))?.id !== id) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    await inheritOwner(folder);
    await placeCommand({ id, files: await receiveFiles() }, folder);
  }
  const entry = join(folder, id, COMMAND_ENTRY);
  process.execArgv = [];
  process.argv = [process.execPath, entry, ...args];
  createRequire(entry)(entry);
}

process.title = 'feishu-patch serve';
const [, id = '', ...args] = process.argv;
load(id, args).catch((error: unknown) => {
  console.error(errorMessage(error));
  process.exit(1);
});
