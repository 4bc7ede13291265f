// The one line of a failed call's output that says why it failed.
import { fields, parseJson } from '../contract/values';
import { redact, type Secrets } from './redact';
import { keepStart, oneLine } from './text';

const FAILURE_CHARS = 100;
const MAX_ENVELOPES = 8;
/** Of a longer output, this much is read at each end. */
const END_CHARS = 20_000;
const LINE_CHARS = 1000;

/** OpenClaw puts a warning for the model and a few headers ahead of what a wrapped tool says, and a marker after it. */
function unwrapped(text: string): string {
  const start = /^<<<EXTERNAL_UNTRUSTED_CONTENT[^\n]*\n(?:(?:[A-Z]\w+: [^\n]*\n){0,4}---\n)?/m.exec(text);
  if (!start) return text.startsWith('SECURITY NOTICE') ? '' : text;
  return text.slice(start.index + start[0].length).split('<<<END_EXTERNAL_UNTRUSTED_CONTENT', 1)[0] ?? '';
}

/** The text of a tool's result, out of whatever envelopes it came in. */
function outputText(result: unknown, depth = 0): string {
  if (depth > MAX_ENVELOPES) return '';
  if (typeof result === 'string') {
    const isJson = (text: string) => /^\s*(?:\{\s*"|\[\s*[{"])/.test(text);
    const text = isJson(result) ? result : unwrapped(result);
    if (!isJson(text)) return text;
    // An envelope that was cut short no longer parses, but may still name its error.
    const message =
      /"(?:error|message|text)"\s*:\s*("(?:[^"\\]|\\.)*")/.exec(text.slice(0, END_CHARS))?.[1] ?? '';
    return outputText(parseJson(text) ?? parseJson(message), depth + 1);
  }
  if (Array.isArray(result)) return result.map((item) => outputText(item, depth + 1)).join('\n');
  for (const key of [
    'error',
    'content',
    'text',
    'message',
    'stderr',
    'output',
    'stdout',
    'result',
    'details',
  ]) {
    const part = fields(result)[key];
    const found = part === undefined ? '' : outputText(part, depth + 1);
    if (found.trim() !== '') return found;
  }
  return '';
}

// eslint-disable-next-line no-control-regex -- terminal colours
const COLOURS = /\u001b\[[\d;]{0,20}[A-Za-z]/g;
const NOISE = /^\(?(?:Command exited with code \d+|no output)\)?$|^Traceback \(most recent|^> /i;
const PYTHON_FRAME = /^\s+File ".*", line \d+/;
/** What runtimes and compilers put first on the line that gives the cause. */
const DIAGNOSIS = /^(?:[\w.$]{0,80}(?:Error|Exception)\b|(?:error|fatal|panic)\b)/i;
const COMPLAINT =
  /\b(?:error|fail(?:ed|ure)?|denied|cannot|not found|no such|invalid)\b|错误|失败|拒绝|找不到/i;

export function failureLine(result: unknown, secrets: Secrets): string {
  const output = outputText(result).replace(COLOURS, '');
  const tailStart = output.indexOf('\n', Math.max(END_CHARS, output.length - END_CHARS));
  const lines = (output.slice(0, END_CHARS) + (tailStart < 0 ? '' : output.slice(tailStart)))
    .split('\n')
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !NOISE.test(line.trim()));
  // A traceback ends with its cause, after the last frame and its indented source.
  const lastFrame = lines.findLastIndex((line) => PYTHON_FRAME.test(line));
  const cause =
    (lastFrame < 0 ? undefined : lines.slice(lastFrame).find((line) => /^\S/.test(line))) ??
    lines.find((line) => DIAGNOSIS.test(line)) ??
    lines.find((line) => COMPLAINT.test(line)) ??
    lines[0];
  if (cause === undefined) return '';
  // It is masked where it stands: the line before it may be what names it as a secret.
  const from = output.startsWith(cause) ? 0 : output.indexOf(`\n${cause}`) + 1;
  const to = from + Math.min(cause.length, LINE_CHARS);
  return keepStart(oneLine(redact(output, secrets, { from, to })), FAILURE_CHARS);
}
