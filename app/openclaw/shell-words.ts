// Splits a shell script into its commands, and expands their words. Nothing is run.
import { dirname } from 'node:path';

/** Stands for what only running the script could tell, such as a program's output. No real word can hold it. */
export const UNKNOWN = '\0';

export interface ShellScope {
  variables: Record<string, string | undefined>;
  /** From `$0` on. */
  args: string[];
}

const SUBSTITUTION = /\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`/.source;
const DOUBLE_QUOTED = `"(?:\\\\[^]|${SUBSTITUTION}|\\$(?!\\()|[^"\\\\$\`])*"`;
const WORD = `(?:${DOUBLE_QUOTED}|'[^']*'|\\\\.|${SUBSTITUTION}|[^\\s"'\\\\\`;&|()<>])+`;
const TOKEN = new RegExp(`#.*|[\\d&]?[<>]+&?[ \\t]*(?:${WORD})?|(${WORD})|(&&|\\|&|[\\n;&|()])`, 'g');
const HERE_DOCUMENT = /<<-?[ \t]*['"]?(\w+)['"]?(.*\n)(?:.*\n)*?\t*\1$/gm;

export interface SimpleCommand {
  /** As written. */
  words: string[];
  /** It is part of a list that ends in a lone `&`. */
  isInBackground: boolean;
}

/** The simple commands in order, without comments and redirections. */
export function splitCommands(script: string): SimpleCommand[] {
  const text = script.replace(/\r$/gm, '').replace(HERE_DOCUMENT, '$2').replaceAll('\\\n', '');
  const commands: SimpleCommand[] = [{ words: [], isInBackground: false }];
  let listStart = 0;
  const outerListStarts: number[] = [];
  for (const [, word, separator] of text.matchAll(TOKEN)) {
    if (word) commands.at(-1)?.words.push(word);
    if (!separator) continue;
    if (separator === '&') for (const command of commands.slice(listStart)) command.isInBackground = true;
    if (separator === '(') outerListStarts.push(listStart);
    if (separator === ')') listStart = outerListStarts.pop() ?? commands.length;
    else if (/^[\n;&(]$/.test(separator)) listStart = commands.length;
    commands.push({ words: [], isInBackground: false });
  }
  return commands.filter(({ words }) => words.length > 0);
}

/** Knows the two idioms that start scripts use: a program's path, and the script's own folder. */
function outputOf(command: string, { args }: ShellScope): string {
  if (/\bdirname\b.*(\$\{?0|BASH_SOURCE)/.test(command)) return dirname(args[0] ?? '');
  return /^(?:\$\(|`)\s*(?:which|command -v)\s+([\w-]+)\s*[)`]$/.exec(command)?.[1] ?? UNKNOWN;
}

const EXPANSION = `${SUBSTITUTION}|\\$\\{[^}]*\\}|\\$(?:[A-Za-z_]\\w*|[\\d@*])`;
const IN_QUOTES = new RegExp(`\\\\["\\\\$\`]|${EXPANSION}`, 'g');
const PART = new RegExp(`${DOUBLE_QUOTED}|'[^']*'|\\\\.|${EXPANSION}`, 'g');

function valueOf(expansion: string, scope: ShellScope): string {
  if (expansion.startsWith('\\')) return expansion.slice(1);
  const [, name, fallback] = /^\$\{?(\w+|[@*])(?::?[-=]([^}]*))?\}?$/.exec(expansion) ?? [];
  if (!name) return outputOf(expansion, scope);
  if (name === '@' || name === '*') return scope.args.slice(1).join(' ');
  const value = /^\d+$/.test(name) ? scope.args[Number(name)] : scope.variables[name];
  return value || expandWord(fallback ?? '', scope);
}

/** As in an assignment, where the result is never split. */
export const expandWord = (word: string, scope: ShellScope): string =>
  word.replace(/^(\w+=)?~(?=\/|$)/, '$1$${HOME}').replace(PART, (part) => {
    if (part.startsWith("'")) return part.slice(1, -1);
    if (!part.startsWith('"')) return valueOf(part, scope);
    return part.slice(1, -1).replace(IN_QUOTES, (inner) => valueOf(inner, scope));
  });

export const expandWords = (words: string[], scope: ShellScope): string[] =>
  words.flatMap((word) => {
    if (/^"?\$(@|\{@\})"?$/.test(word)) return scope.args.slice(1);
    const expanded = expandWord(word, scope);
    return /^\$(\w+|\*|\{.*\})$/.test(word) ? expanded.split(/\s+/).filter(Boolean) : [expanded];
  });
