// The rehearsal on copies of the newest OpenClaw with calls taken out, and on a plugin with the habits of later builds.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { januaryHost } from '../rig/january-host';
import { scratchFolder } from '../support/scratch';
import { reducedHost, type HostRemovals } from './reduced-host';
import { rehearsalOf, stranger, wrapFactory } from './stranger';

const STORE = 'session-store-runtime';
const MAKER = 'createReplyDispatcherWithTyping';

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

/** Fails every turn whose run is started by this reply option. */
const forbid = (option: string) => `{
  const create = createFeishuReplyDispatcher;
  createFeishuReplyDispatcher = (params) => {
    const made = create(params);
    made.replyOptions.${option} = () => { throw new Error('${option} was called'); };
    return made;
  };
}`;

async function rehearseOn(removals: HostRemovals, { code = '', ...options } = {}) {
  const install = await stranger({ version: '2026.9.5', ...options });
  dropImport(install.plugin.root, 'getGlobalHookRunner');
  const { core } = await reducedHost(install.host, scratchFolder(), removals);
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
    { without: { 'plugin-runtime': null }, runtimeWithout: [`channel.reply.${MAKER}`] },
    { mutate, host: await januaryHost(), code: forbid('onAgentRunStart') },
  );
  expect(verdict, report).toBe('compatible');
});

it('takes the runtime’s maker of dispatchers where the SDK has none, and starts runs the old way', async () => {
  const code = forbid('onPreparedAgentRunStart');
  const { verdict, report } = await rehearseOn({ without: { 'reply-runtime': [MAKER] } }, { code });
  expect(verdict, report).toBe('compatible');
});

it('cannot check where there is no maker of dispatchers at all', async () => {
  const removals = { without: { 'reply-runtime': [MAKER] }, runtimeWithout: [`channel.reply.${MAKER}`] };
  expect(await rehearseOn(removals)).toMatchObject({
    verdict: 'not-checked',
    report: expect.stringMatching(`Control.*\\n  Load the plugin: FAILED\\n.*no ${MAKER}`),
  });
});

it('gives a muted chat no card, and the others theirs, where getSessionEntry has been replaced', async () => {
  const { report } = await rehearseOn({}, { host: await januaryHost(), code: MUTE });
  expect(report).toMatch(new RegExp(`^A plain turn: ${NO_CARD}`, 'm'));
  expect(report).toMatch(/^A tool turn: passed/m);
});

it('gives no chat a card where nothing can tell a muted one', async () => {
  const removals = { without: { [STORE]: ['getSessionEntryAsync'] } };
  const { verdict, report } = await rehearseOn(removals, { host: await januaryHost(), code: MUTE });
  for (const turn of ['plain', 'tool'])
    expect(report).toMatch(new RegExp(`^A ${turn} turn: ${NO_CARD}`, 'm'));
  expect(verdict).toBe('incompatible');
});
