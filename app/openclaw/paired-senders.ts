// The people whose pairing request the bot's owner has approved. They are not in the config.
import { join } from 'node:path';
import { digList, digText, isFile, listFolder, parseJson, tryReadJson } from '../common/read';
import type { Host } from './host';
import type { Launcher } from './launcher';

export interface PairedSender {
  /** In lower case. */
  account: string;
  id: string;
}

const TIMEOUT_MS = 10_000;
/** A file with no account in its name is the default account's. */
const ALLOW_FILE = /^feishu(?:-(.+))?-allowFrom\.json$/;

const QUERY_SCRIPT = `
  const database = new (require('node:sqlite').DatabaseSync)(process.argv[1], { readOnly: true });
  const query = "SELECT account_id AS account, entry AS id FROM channel_pairing_allow_entries WHERE channel_key = 'feishu'";
  console.log(JSON.stringify({ rows: database.prepare(query).all() }));`;

/** Where OpenClaw kept paired senders before 2026.9. */
function readFiles({ path }: Host): PairedSender[] {
  const folder = join(path, 'credentials');
  return listFolder(folder).flatMap((name) => {
    const match = ALLOW_FILE.exec(name);
    const ids = match ? digList(tryReadJson(join(folder, name)), 'allowFrom') : [];
    return ids.map((id) => ({ account: match?.[1] ?? 'default', id: String(id) }));
  });
}

/** No OpenClaw command lists paired senders. Our own Node may be too old to read SQLite; OpenClaw's is not. */
async function readDatabase(file: string, { node, user, platform }: Launcher): Promise<PairedSender[]> {
  const options = { env: platform.env, user, timeoutMs: TIMEOUT_MS };
  const { stdout } = await platform.run([node, '-e', QUERY_SCRIPT, file], options);
  return digList(parseJson(stdout), 'rows').flatMap((row) => {
    const [account, id] = [digText(row, 'account'), digText(row, 'id')];
    return account && id ? { account, id } : [];
  });
}

export async function readPairedSenders(
  host: Host,
  findLauncher: () => Promise<Launcher | null>,
): Promise<PairedSender[]> {
  const database = join(host.path, 'state', 'openclaw.sqlite');
  const launcher = isFile(database) ? await findLauncher() : null;
  return [...readFiles(host), ...(launcher ? await readDatabase(database, launcher) : [])];
}
