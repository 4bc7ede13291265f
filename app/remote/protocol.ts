// The messages between this manager and the agent on another machine: JSON lines over the agent's stdin and stdout.
import type { Readable, Writable } from 'node:stream';
import * as v from 'valibot';
import { MAX_REQUEST_BYTES } from '../common/limits';
import { parseJson } from '../common/read';

/** In the remote account's home folder, or a container's state dir. It holds our copy of the command. */
export const AGENT_FOLDER = '.feishu-patch-manager';
/**
 * An agent's last words on stderr, for what supervises its container. They are not exit codes, since an engine may
 * give 0 for any process whose container has died or been removed.
 */
export const LAST_WORDS = {
  /** It has handed an operation over, and its container is to be restarted. */
  restart: 'feishu-patch:restart',
  /** It has finished the operation that was handed over. */
  resumed: 'feishu-patch:resumed',
};
/** Set for the agent that is to finish that operation: `restarted`, or `crashed` if the container has stopped again. */
export const RESUME_VARIABLE = 'FEISHU_PATCH_RESUME';
/** For that agent: what the engine said, if the restart failed. */
export const FAILURE_VARIABLE = 'FEISHU_PATCH_FAILURE';
export const MAX_LINE_BYTES = MAX_REQUEST_BYTES;
export const PING_EVERY_MS = 10_000;
/** Either side takes a longer silence for a dead connection, which TCP may not notice for hours. */
export const IDLE_TIMEOUT_MS = 45_000;

export const ToAgent = v.variant('type', [
  v.object({ type: v.literal('call'), serial: v.number(), method: v.string(), request: v.unknown() }),
  v.object({ type: v.literal('watch') }),
  v.object({ type: v.literal('ping') }),
]);
export type ToAgent = v.InferOutput<typeof ToAgent>;

/** What the start script and the loader send before the agent is ready. */
export const Greeting = v.object({
  feishuPatch: v.picklist(['no-node', 'send-command', 'ready']),
});
export type Greeting = v.InferOutput<typeof Greeting>;

export const FromAgent = v.variant('type', [
  v.object({ type: v.literal('reply'), serial: v.number(), result: v.unknown() }),
  v.object({ type: v.literal('event'), event: v.unknown() }),
  v.object({ type: v.literal('pong') }),
]);
export type FromAgent = v.InferOutput<typeof FromAgent>;

export function send(stream: Writable, message: ToAgent | FromAgent | Greeting): void {
  if (stream.writable) stream.write(`${JSON.stringify(message)}\n`);
}

export class LineTooLong extends Error {}

/** Each line's JSON, or its text if it is not JSON. Reads no faster than the caller takes them. */
export async function* readMessages(stream: Readable): AsyncGenerator<unknown, void> {
  let parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf('\n', start) + 1 || chunk.length;
      size += end - start;
      if (size > MAX_LINE_BYTES) throw new LineTooLong('a message is too long');
      parts.push(chunk.subarray(start, end));
      start = end;
      if (chunk[end - 1] !== 0x0a) continue;
      const line = Buffer.concat(parts).toString();
      parts = [];
      size = 0;
      yield parseJson(line) ?? line.trimEnd();
    }
  }
}
