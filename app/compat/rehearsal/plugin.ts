// Loads a scratch copy of the plugin on the runtime of the user's own OpenClaw.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  AgentEvent,
  PluginRuntime,
  ReplyParams,
  ReplyPayload,
} from '../../../patches/card/contract/host-types';
import { DATA_FOLDER, PATCH_REPORT_FILE } from '../../../patches/card/contract/patch-report';
import { SETTINGS_FILE } from '../../../patches/card/contract/settings';
import { fields } from '../../../patches/card/contract/values';
import { tryImportFromHost, importFromHost, openCopy } from '../scratch/child-io';

export type Callbacks = Record<string, ((...args: unknown[]) => unknown) | undefined>;

export interface Dispatching {
  dispatcher: {
    sendFinalReply(payload: ReplyPayload): boolean;
    markComplete(): void;
    waitForIdle(): Promise<unknown>;
  };
  replyOptions: Callbacks;
  markDispatchIdle(): void;
}

export interface Plugin {
  createDispatcher: (params: ReplyParams) => unknown;
  /** The core's queue, around the hooks that the plugin gives it. */
  createQueue: (hooks: object) => Dispatching;
  /** Tells the reply options that a run has started, by the callback that this OpenClaw would use. */
  startRun: (options: Callbacks, runId: string) => void;
  /** Stands in for the agent: tells whoever listens to the runtime's event bus. */
  emit: (event: AgentEvent) => void;
}

const dataDir = join(process.env.OPENCLAW_STATE_DIR ?? '', DATA_FOLDER);

/** The payload finishes loading after the bundle does, and then leaves its patch report. Without one, the turns will tell. */
export async function patchReady(): Promise<void> {
  const patchReport = join(dataDir, PATCH_REPORT_FILE);
  for (let tries = 0; tries < 100 && !existsSync(patchReport); tries++) await sleep(50);
}

/** The runtime's dispatcher factory is deprecated, so it is used only where the SDK has none. */
const findQueueFactory = (runtime: PluginRuntime) =>
  importFromHost<Plugin['createQueue']>('createReplyDispatcherWithTyping').catch((error: unknown) => {
    const factory = fields(runtime.channel?.reply).createReplyDispatcherWithTyping;
    if (!factory) throw error;
    return factory as Plugin['createQueue'];
  });

/** No export shows which callback OpenClaw uses, but `onPreparedAgentRunStart` came together with `readRuntimeConfig`. */
async function findRunStarter(): Promise<Plugin['startRun']> {
  const isPrepared = await tryImportFromHost('readRuntimeConfig').then(Boolean, () => false);
  return isPrepared
    ? (options, runId) => options.onPreparedAgentRunStart?.({ runId, transcriptStart: null })
    : (options, runId) => options.onAgentRunStart?.(runId);
}

export async function loadPlugin(): Promise<Plugin> {
  // A turn that a busy machine has drawn out must not earn a finish notice, which would be a second message.
  mkdirSync(dataDir);
  writeFileSync(join(dataDir, SETTINGS_FILE), JSON.stringify({ notifyAfter: 0 }));
  const copy = await openCopy();
  type SetRuntime = (runtime: PluginRuntime) => void;
  const setRuntime = await copy.fromEntry<SetRuntime>('setFeishuRuntime', 'runtime-api.js');
  const runtime = (await importFromHost<() => PluginRuntime>('createPluginRuntime'))();
  const listeners = new Set<(event: AgentEvent) => void>();
  if (runtime.events?.onAgentEvent) {
    runtime.events.onAgentEvent = (listener) => {
      listeners.add(listener);
      return () => listeners.delete(listener);
    };
  }
  setRuntime(runtime);
  return {
    createDispatcher: (await copy.loadSeam()).createFeishuReplyDispatcher,
    createQueue: await findQueueFactory(runtime),
    startRun: await findRunStarter(),
    emit: (event) => listeners.forEach((listener) => listener(event)),
  };
}
