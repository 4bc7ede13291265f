// What the card knows about tools: their kinds, what they act on, and why they failed.
import { redact } from './redact';
import { keepEnd, keepStart, oneLine } from './text';
import { fields, filled, parseJson } from '../contract/values';

export const TOOL_GROUPS = ['command', 'file', 'web', 'session', 'other'] as const;
export type ToolGroup = (typeof TOOL_GROUPS)[number];

interface Kind {
  group: ToolGroup;
  icon: string;
  names: string[];
}

const KINDS = {
  terminal: { group: 'command', icon: '💻', names: ['exec', 'bash', 'shell', 'exec_command'] },
  process: { group: 'command', icon: '⚙️', names: ['process'] },
  read: { group: 'file', icon: '📖', names: ['read', 'read_file'] },
  write: { group: 'file', icon: '✍️', names: ['write', 'write_file'] },
  edit: { group: 'file', icon: '📝', names: ['edit', 'apply_patch'] },
  find: { group: 'file', icon: '🗂️', names: ['ls', 'find', 'grep', 'glob'] },
  search: { group: 'web', icon: '🔎', names: ['web_search', 'x_search'] },
  fetch: { group: 'web', icon: '🌐', names: ['web_fetch'] },
  browser: { group: 'web', icon: '🧭', names: ['browser'] },
  spawn: { group: 'session', icon: '🤖', names: ['sessions_spawn', 'subagents', 'sub_agent'] },
  session: {
    group: 'session',
    icon: '🧵',
    names: [
      'sessions_list',
      'sessions_history',
      'sessions_send',
      'sessions_yield',
      'session_status',
      'agents_list',
    ],
  },
  message: { group: 'session', icon: '✉️', names: ['message'] },
  memory: { group: 'other', icon: '🧠', names: ['memory_search', 'memory_get'] },
} satisfies Record<string, Kind>;

const KIND_BY_NAME = new Map(
  Object.entries(KINDS).flatMap(([kind, { names }]) =>
    names.map((name) => [name, kind as keyof typeof KINDS]),
  ),
);

/** `Web Fetch` and `web_fetch` are one tool. */
const canonical = (name: string) => name.toLowerCase().replace(/[ -]/g, '_');
const kindOf = (name: string) => KIND_BY_NAME.get(canonical(name));

export function describeTool(
  name: string,
  words: { kinds: Record<keyof typeof KINDS, string> },
): { group: ToolGroup; icon: string; label: string } {
  const kind = kindOf(name);
  return kind ? { ...KINDS[kind], label: words.kinds[kind] } : { group: 'other', icon: '🧩', label: name };
}

const TARGET_CHARS = 80;
const PATH_CHARS = 48;
const FAILURE_CHARS = 100;
const PATH_KEYS = ['path', 'file_path', 'filePath', 'file'];
const TARGET_KEYS = [
  'command',
  'cmd',
  'query',
  'pattern',
  'url',
  'targetUrl',
  ...PATH_KEYS,
  'label',
  'task',
  'action',
];

/** Redacts first: a secret that is cut short is no longer recognised. */
export const safeLine = (text: string, max: number): string => keepStart(oneLine(redact(text)), max);

export function toolTarget(args: unknown): string {
  const given = typeof args === 'string' ? fields(parseJson(args)) : fields(args);
  for (const key of TARGET_KEYS) {
    const value = given[key];
    const text = filled(Array.isArray(value) ? value.filter(filled).join(' ') : value);
    if (!text) continue;
    return PATH_KEYS.includes(key)
      ? keepEnd(oneLine(redact(text)), PATH_CHARS)
      : safeLine(text, TARGET_CHARS);
  }
  const patched = /^\*\*\* \w+ File: (.+)$/m.exec(filled(given.input) ?? '')?.[1];
  return patched ? toolTarget({ path: patched }) : '';
}

/** The text of a tool's result, out of whatever envelopes it came in. */
function outputText(result: unknown, depth = 0): string {
  if (depth > 6) return '';
  if (typeof result === 'string') {
    const isJson = /^\s*(?:\{\s*"|\[\s*[{"])/.test(result);
    if (!isJson) return result;
    // An envelope that was cut short no longer parses, but may still name its error.
    const message = /"(?:error|message|text)"\s*:\s*("(?:[^"\\]|\\.)*")/.exec(result)?.[1] ?? '';
    return outputText(parseJson(result) ?? parseJson(message), depth + 1);
  }
  if (Array.isArray(result)) return result.map((item) => outputText(item, depth + 1)).join('\n');
  const { error, content, text, message, stderr, output, stdout, details } = fields(result);
  for (const part of [error, content, text, message, stderr, output, stdout, details]) {
    const found = part === undefined ? '' : outputText(part, depth + 1);
    if (found.trim() !== '') return found;
  }
  return '';
}

// eslint-disable-next-line no-control-regex -- terminal colours
const COLOURS = /\u001b\[[\d;]{0,20}[A-Za-z]/g;
const NOISE = /^\(?(?:Command exited with code \d+|no output)\)?$|^Traceback \(most recent|^> /i;

/** The first line of a failed call's output that says something. */
export function failureLine(result: unknown): string {
  const lines = redact(outputText(result).replace(COLOURS, '')).split('\n');
  const useful = lines.find((line) => /[\p{L}\p{N}]/u.test(line) && !NOISE.test(line.trim()));
  return keepStart(oneLine(useful ?? ''), FAILURE_CHARS);
}

const SUMMARY = /^(\p{Extended_Pictographic}(?:\p{Extended_Pictographic}|\u200d|\ufe0f){0,8} )?(.+)$/u;
const LABEL = /^([A-Za-z][\w-]{0,30}(?: [A-Z][\w-]{0,30}){0,3})(?:: (.+))?$/;
const NOT_A_TOOL = /^(?:⚠|❌|⛔|🚫|✅|🔒|🔐|💬|🧹|🧭 New session)/u;

/** Reads one of OpenClaw's one-line tool summaries, such as `📖 Read: from notes.txt`. */
export function parseToolSummary(text: string): { name: string; args: unknown } | undefined {
  const [, icon, rest = ''] = SUMMARY.exec(text.trim().split('\n', 1)[0] ?? '') ?? [];
  if (NOT_A_TOOL.test(text)) return undefined;
  const [, name, detail] = LABEL.exec(rest) ?? [];
  const unquoted = (value: string) => value.replace(/^`(.*)`$/, '$1');
  // A command is summarised by the icon and the command alone.
  if (icon?.startsWith('🛠') && !(name && kindOf(name)))
    return { name: 'exec', args: { command: unquoted(rest) } };
  if (!name || !(icon || kindOf(name))) return undefined;
  const target = unquoted(detail ?? '').replace(/^(?:from|to|in|for) /, '');
  const kind = kindOf(name);
  return { name, args: kind && KINDS[kind].group === 'file' ? { path: target } : { query: target } };
}
