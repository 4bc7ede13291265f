// What a tool call is, and what it acts on, read from its name and arguments.
import { fields, filled, parseJson, type Fields } from '../contract/values';
import { redact, safeLine, type Secrets } from './redact';
import { keepEnd, oneLine } from './text';
import { canonicalName, knownTool, shortName, withAction } from './tool-catalog';

const NAME_CHARS = 40;
const TARGET_CHARS = 80;
const PATH_CHARS = 48;
const MAX_PATH = 4096;
const PATH_KEYS = ['path', 'file_path', 'filePath', 'notebook_path', 'file'];
const TARGET_KEYS = [
  ...['command', 'cmd', 'query', 'pattern', 'url', 'targetUrl'],
  ...PATH_KEYS,
  ...['label', 'task', 'title', 'name', 'field_name', 'skill', 'description', 'prompt'],
];

/** Looking tools up, keeping the plan and handing over are the agent's housekeeping, and no work of the user's. */
const HOUSEKEEPING = [
  ...['tool_search', 'tool_describe', 'progress_card', 'update_plan', 'sessions_yield'],
  ...['todo_write', 'todo_read', 'enter_plan_mode', 'exit_plan_mode'],
];

function toolTarget(given: Fields, secrets: Secrets, keys = TARGET_KEYS): string {
  for (const key of keys) {
    const value = given[key];
    const text = filled(Array.isArray(value) ? value.filter(filled).join(' ') : value);
    if (!text) continue;
    return PATH_KEYS.includes(key)
      ? keepEnd(oneLine(redact(text, secrets, { from: Math.max(0, text.length - MAX_PATH) })), PATH_CHARS)
      : safeLine(text, TARGET_CHARS, secrets);
  }
  const patched = /^\*\*\* \w+ File: (.+)$/m.exec(filled(given.input) ?? '')?.[1];
  return patched ? toolTarget({ path: patched }, secrets) : '';
}

export interface ToolUse {
  /** `wrapper`: it makes other calls, which are reported by themselves. */
  role: 'work' | 'wrapper' | 'housekeeping';
  /** A key of the catalog, or the tool's own name. For a wrapper, that of what it was asked to call. */
  name: string;
  target: string;
}

export function toolUse(reported: string, args: unknown, secrets: Secrets): ToolUse {
  const tool = shortName(reported);
  const given = fields(typeof args === 'string' ? parseJson(args) : args);
  if (HOUSEKEEPING.includes(canonicalName(tool))) return { role: 'housekeeping', name: tool, target: '' };
  if (tool === 'tool_call') {
    // An id is a name, or `source:plugin:name`.
    const inner = toolUse(filled(given.id)?.split(':').at(-1) ?? 'tool', given.args, secrets);
    return inner.role === 'work' ? { ...inner, role: 'wrapper' } : inner;
  }
  // In code mode, `exec` takes code and `wait` resumes it.
  if (tool === 'tool_search_code' || tool === 'wait' || (tool === 'exec' && 'code' in given))
    return { role: 'wrapper', name: 'code', target: toolTarget(given, secrets, ['title']) };
  const name = withAction(tool, filled(given.action));
  const target = toolTarget(given, secrets, name === tool ? [...TARGET_KEYS, 'action'] : TARGET_KEYS);
  return { role: 'work', name: safeLine(name, NAME_CHARS, secrets), target };
}

const SUMMARY = /^(\p{Extended_Pictographic}(?:\p{Extended_Pictographic}|\u200d|\ufe0f){0,8} )?(.+)$/u;
const LABEL = /^([A-Za-z][\w-]{0,30}(?: [A-Z][\w-]{0,30}){0,3})(?:: (.+))?$/;
const NOT_A_TOOL = /^(?:⚠|❌|⛔|🚫|✅|🔒|🔐|💬|🧹|🧭 New session)/u;

/** Reads one of OpenClaw's one-line tool summaries, such as `📖 Read: from notes.txt`. */
export function parseToolSummary(text: string): { name: string; args: unknown } | undefined {
  const [, icon, rest = ''] = SUMMARY.exec(text.trim().split('\n', 1)[0] ?? '') ?? [];
  if (NOT_A_TOOL.test(text)) return undefined;
  const [, name, detail] = LABEL.exec(rest) ?? [];
  const kind = name === undefined ? undefined : knownTool(name);
  const unquoted = (value: string) => value.replace(/^`(.*)`$/, '$1');
  // A command is summarised by the icon and the command alone.
  if (icon?.startsWith('🛠') && !(kind && (detail !== undefined || /^[A-Z]/.test(rest))))
    return { name: 'exec', args: { command: unquoted(rest) } };
  if (!name || !(icon || kind)) return undefined;
  const target = unquoted(detail ?? '').replace(/^(?:from|to|in|for) /, '');
  return { name, args: kind?.group === 'file' ? { path: target } : { query: target } };
}
