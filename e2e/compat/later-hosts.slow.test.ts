// The rehearsal on copies of the newest OpenClaw with calls taken out, and on a plugin with the habits of later builds.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../support/scratch';
import { changedHost, type HostChanges } from './changed-host';
import { rehearsalOf, stranger, wrapFactory } from './stranger';

const STORE = 'session-store-runtime';
const MAKER = 'createReplyDispatcherWithTyping';
const ASYNC_READ = 'export const getSessionEntryAsync = async (params) => real.getSessionEntry(params);';

/** What `/send off` leaves behind, for the chat of the rehearsal's plain turn. */
const MUTE = `{
  const { upsertSessionEntry, resolveStorePath } = await import('openclaw/plugin-sdk/${STORE}');
  await upsertSessionEntry({
    storePath: resolveStorePath(undefined, { agentId: 'main' }),
    sessionKey: 'agent:main:feishu:direct:ou_plain',
    entry: { sessionId: 'muted', updatedAt: Date.now(), sendPolicy: 'deny' },
  });
}`;
const NO_CARD = "FAILED\\n(?: .*\\n)*  Expected the patch's status line";

/** The plugin that goes with such a host no longer imports what the host has lost. */
function dropImport(root: string, name: string) {
  const files = readdirSync(join(root, 'dist'), { recursive: true }).filter((file) => /\.m?js$/.test(file));
  for (const file of files.map((file) => join(root, 'dist', file))) {
    const pattern = new RegExp(`^(import \\{[^}]*?)\\b${name}\\b,?(.*"openclaw/.*)$`, 'm');
    const source = readFileSync(file, 'utf8').replace(pattern, `$1$2\nconst ${name} = () => {};`);
    writeFileSync(file, source.replace(/^import \{\s*\} from.*/m, ''));
  }
}

async function rehearseOn(changes: HostChanges, { code = '', mutate = undefined } = {}) {
  const install = await stranger({ version: '2026.9.5', mutate });
  for (const name of ['getSessionEntry', 'getGlobalHookRunner']) dropImport(install.plugin.root, name);
  const { core } = await changedHost(install.host, scratchFolder(), changes);
  return rehearsalOf(install, code, { core });
}

it('passes with all that OpenClaw is retiring taken out, on a build with the later ones’ habits', async () => {
  const mutate = wrapFactory(`
    params.runtime.log('unguarded');
    params.runtime.error('unguarded');
    const { getVisibleReplyState, ...made } = stock(params);
    return made;
  `);
  const { verdict, report } = await rehearseOn(
    {
      without: { [STORE]: ['getSessionEntry'], 'plugin-runtime': null },
      with: { [STORE]: ASYNC_READ },
      runtimeWithout: [`channel.reply.${MAKER}`],
    },
    { mutate },
  );
  expect(verdict, report).toBe('compatible');
});

it('takes the runtime’s maker of dispatchers where the SDK has none', async () => {
  const { verdict, report } = await rehearseOn({ without: { 'reply-runtime': [MAKER] } });
  expect(verdict, report).toBe('compatible');
});

it('cannot check where there is no maker of dispatchers at all', async () => {
  const changes = { without: { 'reply-runtime': [MAKER] }, runtimeWithout: [`channel.reply.${MAKER}`] };
  expect(await rehearseOn(changes)).toMatchObject({
    verdict: 'not-checked',
    report: expect.stringMatching(`Control.*\\n  Load the plugin: FAILED\\n.*no ${MAKER}`),
  });
});

it('gives a muted chat no card, and the others theirs, where getSessionEntry has been replaced', async () => {
  const changes = { without: { [STORE]: ['getSessionEntry'] }, with: { [STORE]: ASYNC_READ } };
  const { report } = await rehearseOn(changes, { code: MUTE });
  expect(report).toMatch(new RegExp(`^A plain turn: ${NO_CARD}`, 'm'));
  expect(report).toMatch(/^A tool turn: passed/m);
});

it('gives no chat a card where nothing can tell a muted one', async () => {
  const changes = { without: { [STORE]: ['getSessionEntry'] } };
  const { verdict, report } = await rehearseOn(changes, { code: MUTE });
  for (const turn of ['plain', 'tool'])
    expect(report).toMatch(new RegExp(`^A ${turn} turn: ${NO_CARD}`, 'm'));
  expect(verdict).toBe('incompatible');
});
