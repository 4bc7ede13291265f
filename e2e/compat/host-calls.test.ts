// What we take from OpenClaw, held against the newest OpenClaw's own list of deprecations.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { beforeAll, expect, it } from 'vitest';
import { DEFAULT_PAIRING } from '../../app/openclaw/pairings';
import {
  CHILD_IMPORTS,
  DELIVERY_FUNCTIONS,
  EVENT_STREAMS,
  PAYLOAD_IMPORTS,
  REPLY_OPTIONS,
  RETIRING,
  RUNTIME_MEMBERS,
} from '../../patches/card/contract/host-calls';
import { patchesFile } from '../../patches/tools/artifacts';
import { openclawHost } from '../rig/host';

/** OpenClaw has announced these in a release that is later than the newest that we can run. */
const ANNOUNCED_LATER = [
  'openclaw/plugin-sdk/runtime-config-snapshot getRuntimeConfig',
  'openclaw/plugin-sdk/session-store-runtime getSessionEntry',
  'openclaw/plugin-sdk/session-store-runtime listSessionEntries',
];

const imports = Object.entries({ ...PAYLOAD_IMPORTS, ...CHILD_IMPORTS });
const calls = [...imports.map(([name, module]) => `${module} ${name}`), ...Object.values(RUNTIME_MEMBERS)];
let retiring: string[];

// The package does not export its registry. It is plain data, in regions that the bundler has marked.
beforeAll(async () => {
  const dist = join((await openclawHost(DEFAULT_PAIRING.host)).core, 'dist');
  const source = readdirSync(dist)
    .filter((name) => /^installed-plugin-index-[\w-]{8}\.mjs$/.test(name))
    .flatMap((name) => readFileSync(join(dist, name), 'utf8').split(/^(?=\/\/#region )/m))
    .filter((region) => region.startsWith('//#region src/plugins/compat/'))
    .join('\n');
  retiring = runInNewContext(`${source}\nlistPluginCompatRecords()`)
    .filter(({ status }) => status !== 'active')
    .flatMap(({ surfaces }) => surfaces)
    .map((surface) =>
      surface.replace(/^api\.runtime\./, 'PluginRuntime.').replace('plugin-sdk ', 'plugin-sdk/'),
    );
});

/** The registry names a call, or the whole module or object that holds it, or some use of it. */
const names = (surface: string, call: string) =>
  [' ', '.'].some((gap) => call.startsWith(surface + gap)) || `${surface} `.startsWith(`${call} `);

it('has a way to do without each call that OpenClaw is retiring', () => {
  const found = calls.filter((call) => retiring.some((surface) => names(surface, call)));
  expect([...found, ...ANNOUNCED_LATER].sort()).toEqual(Object.keys(RETIRING).sort());
});

it('lists every module of OpenClaw that the payload names', () => {
  const named = readFileSync(patchesFile('payload.js'), 'utf8').match(/(?<=["'`])openclaw\/[^"'`]*/g);
  expect(new Set(named)).toEqual(new Set(Object.values(PAYLOAD_IMPORTS)));
});

it('lists only reply options, streams and delivery functions that the newest OpenClaw has, or has announced', async () => {
  const dist = join((await openclawHost(DEFAULT_PAIRING.host)).core, 'dist');
  let unknown = [
    ...Object.keys({ ...REPLY_OPTIONS, ...DELIVERY_FUNCTIONS }).map((name) => `.${name}`),
    ...Object.keys(EVENT_STREAMS).map((name) => `stream: "${name}"`),
  ];
  for (const file of readdirSync(dist).filter((name) => name.endsWith('.mjs'))) {
    const source = readFileSync(join(dist, file), 'utf8');
    unknown = unknown.filter((text) => !source.includes(text));
  }
  expect(unknown).toEqual(['.onPreparedAgentRunStart']);
});
