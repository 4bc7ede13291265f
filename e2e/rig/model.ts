// A model on loopback that says what its scripts say.
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Step, ToolCall } from '../../patches/stand-in/script';
import { completionEvents, responseEvents } from './model-apis';
import { listen, readBody, type Listening } from './serve';

export interface ModelStep extends Step {
  /** Answer with this status instead. */
  httpError?: number;
  errorMessage?: string;
  /** The connection is lost after the text. */
  breaksOff?: boolean;
  /** Awaited before the first token, and after the last: a test holds the turn still with these. */
  before?: () => Promise<unknown>;
  after?: () => Promise<unknown>;
}

/** How one step was played. Times are milliseconds since the epoch. */
export interface Played {
  askedAt: number;
  firstTokenAt?: number;
  lastTokenAt?: number;
  endedAt?: number;
  /** The results of all the conversation's tool calls so far. */
  toolResults: string[];
  /** What people have said in the conversation so far. */
  heard: string;
}

export interface Script {
  key: string;
  steps: readonly ModelStep[];
  played: Played[];
}

export interface ScriptedModel extends Listening {
  /**
   * A request plays the next step of the unfinished script whose key was said last in its conversation.
   * So a key is the user's message, or a sub-agent's task.
   */
  script(key: string, steps: readonly ModelStep[]): Script;
  /** When the last response ended; now, while one is under way. */
  lastActiveAt(): number;
}

interface Entry {
  role?: string;
  type?: string;
  content?: string | { text?: string }[] | null;
  output?: Entry['content'];
}

interface Request {
  messages?: Entry[];
  input?: Entry[];
  tools?: { name?: string; function?: { name: string } }[];
}

/** A call by way of Tool Search. */
export const viaToolCall = ({ name, args }: ToolCall): ToolCall => ({
  name: 'tool_call',
  args: { id: name, args },
});

/** As a real model does, it reaches through Tool Search for a tool that it is not offered. */
function withOfferedTools(step: ModelStep, { tools = [] }: Request): ModelStep {
  const offered = new Set(tools.map((tool) => tool.function?.name ?? tool.name));
  if (!offered.has('tool_call')) return step;
  return { ...step, tools: step.tools?.map((call) => (offered.has(call.name) ? call : viaToolCall(call))) };
}

const UNSCRIPTED: ModelStep = { text: 'The scripted model has no step for this request.' };

function textOf({ content, output }: Entry): string {
  const value = content ?? output ?? '';
  return typeof value === 'string' ? value : value.map((part) => part.text ?? '').join('\n');
}

function chooseScript(scripts: Script[], conversation: Entry[]): Script | undefined {
  const said = conversation.filter(({ role }) => role && role !== 'assistant' && role !== 'tool').map(textOf);
  const transcript = said.join('\n');
  return scripts
    .filter(({ key, steps, played }) => played.length < steps.length && transcript.includes(key))
    .sort((a, b) => transcript.lastIndexOf(b.key) - transcript.lastIndexOf(a.key))[0];
}

async function play(step: ModelStep, played: Played, request: IncomingMessage, response: ServerResponse) {
  const { thinkMs = 200, chunkChars = 12, chunkMs = 40 } = step;
  async function* pace(text = '') {
    const characters = [...text];
    // Each piece is due at a fixed time, so that a busy machine does not slow the model down.
    let dueAt = Date.now();
    for (let from = 0; from < characters.length && !response.destroyed; from += chunkChars) {
      played.firstTokenAt ??= Date.now();
      played.lastTokenAt = Date.now();
      yield characters.slice(from, from + chunkChars).join('');
      // With no pause, the response arrives all at once, as it does at a gateway that was busy.
      if (chunkMs > 0) await sleep(Math.max(0, (dueAt += chunkMs) - Date.now()));
    }
    if (text && text === step.text) await step.after?.();
    if (text && step.breaksOff) response.destroy();
  }
  await step.before?.();
  await sleep(thinkMs);
  if (step.httpError) {
    response.writeHead(step.httpError, { 'content-type': 'application/json' });
    response.end(
      JSON.stringify({ error: { message: step.errorMessage ?? 'The scripted model was told to fail.' } }),
    );
    return;
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const events = request.url?.endsWith('/responses') ? responseEvents : completionEvents;
  for await (const event of events(step, pace)) {
    response.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
  }
  response.end();
}

export async function startModel(): Promise<ScriptedModel> {
  const scripts: Script[] = [];
  let underWay = 0;
  let endedAt = 0;

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const body = JSON.parse(await readBody(request)) as Request;
    const conversation = body.messages ?? body.input ?? [];
    // OpenClaw's own side requests, for a title or a summary, offer no tools.
    const script = body.tools?.length ? chooseScript(scripts, conversation) : undefined;
    const step = script?.steps[script.played.length] ?? UNSCRIPTED;
    const results = conversation.filter(
      ({ role, type }) => role === 'tool' || type === 'function_call_output',
    );
    const heard = conversation.flatMap((entry) => (entry.role === 'user' ? textOf(entry) : [])).join('\n');
    const played: Played = { askedAt: Date.now(), toolResults: results.map(textOf), heard };
    script?.played.push(played);
    await play(withOfferedTools(step, body), played, request, response);
    played.endedAt = Date.now();
  }

  const server = createServer((request, response) => {
    underWay += 1;
    response.on('close', () => {
      underWay -= 1;
      endedAt = Date.now();
    });
    answer(request, response).catch((error: unknown) => {
      console.warn('The scripted model gave up on a request:', error);
      response.destroy();
    });
  });
  server.keepAliveTimeout = 0;
  return {
    ...(await listen(server)),
    script(key, steps) {
      const script = { key, steps, played: [] };
      scripts.push(script);
      return script;
    },
    lastActiveAt: () => (underWay > 0 ? Date.now() : endedAt),
  };
}
