// Loads a scratch copy of the plugin on the runtime of the user's own OpenClaw.
import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type {
  AgentEvent,
  EventBus,
  ReplyParams,
  ReplyPayload,
} from '../../../patches/card/contract/host-types';
import { DATA_FOLDER, PROOF_FILE } from '../../../patches/card/contract/proof';
import { FACTORY_EXPORT, type Job } from './protocol';
import { copyPlugin } from './scratch-plugin';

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

interface Runtime {
  events?: Partial<EventBus>;
  channel: { reply: { createReplyDispatcherWithTyping: (options: object) => Dispatching } };
}

export interface Plugin {
  createDispatcher: (params: ReplyParams) => unknown;
  runtime: Runtime;
  /** Stands in for the agent: tells whoever listens to the runtime's event bus. */
  emit: (event: AgentEvent) => void;
}

async function importFunction<T>(name: string, ...path: string[]): Promise<T> {
  const file = join(...path);
  const found = ((await import(pathToFileURL(file).href)) as Record<string, unknown>)[name];
  if (typeof found !== 'function') throw new Error(`${file} exports no function ${name}`);
  return found as T;
}

/** The payload finishes loading after the bundle does, and then leaves its proof of life. Without one, the turns will tell. */
async function patchReady(): Promise<void> {
  const proof = join(process.env.OPENCLAW_STATE_DIR ?? '', DATA_FOLDER, PROOF_FILE);
  for (let tries = 0; tries < 100 && !existsSync(proof); tries++) await sleep(50);
}

export async function loadPlugin(job: Job): Promise<Plugin> {
  // Copied in this process, so that under sudo a link in the plugin cannot reach what only root may read.
  const { bundle } = await copyPlugin(job, job.copy);
  await copyFile(job.patchedFile, bundle);
  const setRuntime = await importFunction<(runtime: Runtime) => void>(
    'setFeishuRuntime',
    job.copy,
    'dist/runtime-api.js',
  );
  const createRuntime = await importFunction<() => Runtime>(
    'createPluginRuntime',
    job.core,
    'dist/plugins/runtime/index.js',
  );

  const runtime = createRuntime();
  const listeners = new Set<(event: AgentEvent) => void>();
  if (runtime.events?.onAgentEvent) {
    runtime.events.onAgentEvent = (listener) => {
      listeners.add(listener);
      return () => listeners.delete(listener);
    };
  }
  setRuntime(runtime);
  const createDispatcher = await importFunction<Plugin['createDispatcher']>(FACTORY_EXPORT, bundle);
  await patchReady();
  return { createDispatcher, runtime, emit: (event) => listeners.forEach((listener) => listener(event)) };
}
