// OpenClaw 2026.9.6 as plugins will find its first release of January 2027: the synchronous calls that it has
// announced it will remove are gone, and their replacements have the signatures that they have in 2026.11.10.
//
//   const rig = await startRig({ host: await januaryHost() });
import { editedHost, type HostEdit } from './edited-host';
import { openclawHost, type Host } from './host';

const CONFIG = 'plugin-sdk/runtime-config-snapshot.js';
const SESSIONS = 'plugin-sdk/session-store-runtime.js';

/** A channel's reply options enter the core here. A turn with no transcript has null for its start. */
const RUN_START: HostEdit = {
  file: 'lifecycle-CJZlG1Ii.mjs',
  find: 'const onAgentRunStart = replyPipeline.replyOptions?.onAgentRunStart;',
  replace: `const onAgentRunStart = (runId, executionIdentityToken, options) =>
    replyPipeline.replyOptions?.onPreparedAgentRunStart?.({ runId, executionIdentityToken, options, transcriptStart: null });`,
};

const CONFIG_READERS: HostEdit[] = [
  // The core has this reader already, and only keeps it from plugins.
  { file: CONFIG, find: 'r as getRuntimeConfig }', replace: 't as captureRuntimeConfigAsyncReader }' },
  { file: CONFIG, find: ' getRuntimeConfig,', replace: ' captureRuntimeConfigAsyncReader,' },
  {
    file: CONFIG,
    find: 'export {',
    replace: `export function readRuntimeConfig() {
      const config = getRuntimeConfigSnapshot();
      if (!config) throw new Error('The runtime config has not been prepared.');
      return config;
    }
    export {`,
  },
];

// Today's plugin imports both old names, and with other bytes it would not be a pinned build. So the names stay, and
// their values go. The real replacements ask a worker thread, so these too answer only in a later task.
const SESSION_READERS: HostEdit[] = [
  { file: SESSIONS, find: 'i as getSessionEntry,', replace: 'i as readEntry,' },
  { file: SESSIONS, find: 'a as listSessionEntries,', replace: 'a as readEntries,' },
  {
    file: SESSIONS,
    find: 'export {',
    replace: `import { setTimeout as workerReply } from 'node:timers/promises';
    const getSessionEntry = undefined;
    const listSessionEntries = undefined;
    export async function getSessionEntryAsync(params) {
      await workerReply(50);
      return readEntry(params);
    }
    export async function listSessionEntriesAsync({ agentId, env, storePath }) {
      await workerReply(50);
      return readEntries({ agentId, env, storePath, readOnly: true });
    }
    export {`,
  },
];

export const januaryHost = async (): Promise<Host> =>
  editedHost(await openclawHost('2026.9.6'), 'january', [RUN_START, ...CONFIG_READERS, ...SESSION_READERS]);
