// Parsers for the files that define a gateway service. Those may hold secrets.
import { decodeText } from '../common/read';

export type ServiceEnv = Record<string, string>;

export interface Definition {
  env: ServiceEnv;
  argv: string[];
  cwd?: string;
}

const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1] ?? '');

export function envOf(assignments: string[]): ServiceEnv {
  const pairs = assignments
    .map((line) => line.split(/=(.*)/s, 2))
    .map(([key = '', value = '']) => [key, value] as const);
  return Object.fromEntries(pairs.filter(([, value]) => value));
}

/** Splits as systemd and sh do: on spaces, but for quotes and backslashes. */
export const posixWords = (line: string): string[] =>
  matches(line, /((?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\])+)/g).map((word) =>
    word.replace(
      /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/g,
      (_, doubled?: string, single?: string, escaped?: string) =>
        doubled?.replace(/\\(.)/g, '$1') ?? single ?? escaped ?? '',
    ),
  );

export function parseEnvFile(text: string): ServiceEnv {
  const lines = matches(text, /^[ \t]*(?:export[ \t]+)?(\w+=.*)$/gm);
  return envOf(lines.map((line) => (/["'\\]/.test(line) ? (posixWords(line)[0] ?? '') : line.trim())));
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const unescapeXml = (text: string) =>
  text.replace(/&(\w+);/g, (whole, name: string) => ENTITIES[name] ?? whole);

function plistStrings(text: string): ServiceEnv {
  const pairs = [...text.matchAll(/<key>([^<]*)<\/key>\s*<string>([^<]*)<\/string>/g)];
  return envOf(pairs.map(([, key, value = '']) => `${key}=${unescapeXml(value)}`));
}

export function parseLaunchdPlist(plist: string): Definition & { label?: string; isDisabled: boolean } {
  const text = plist.replace(/<!--.*?-->/gs, '');
  const [list = ''] = matches(text, /<key>ProgramArguments<\/key>\s*<array>(.*?)<\/array>/gs);
  const [variables = ''] = matches(text, /<key>EnvironmentVariables<\/key>\s*<dict>(.*?)<\/dict>/gs);
  const [name, ...args] = matches(list, /<string>([^<]*)<\/string>/g).map(unescapeXml);
  const { Label: label, Program: program = name ?? '', WorkingDirectory: cwd } = plistStrings(text);
  const isDisabled = /<key>Disabled<\/key>\s*<true\s*\/>/.test(text);
  return { label, isDisabled, cwd, env: plistStrings(variables), argv: [program, ...args] };
}

/** OpenClaw saves a script that is not plain ASCII in the console's code page, and names that at its top. */
export async function decodeScript(bytes: Buffer): Promise<string> {
  const codePage = /^@rem openclaw-launcher-encoding=(\S+)/m.exec(bytes.toString('latin1'))?.[1];
  return codePage ? (await import('iconv-lite')).default.decode(bytes, codePage) : decodeText(bytes);
}

export function parseGatewayCmd(text: string): Definition {
  const plain = (value: string) => value.replace(/\^(.)|%(%)/g, '$1$2');
  const command = text
    .split(/\r?\n/)
    .findLast((line) => /\bgateway\b/.test(line) && !/^\s*@?(rem|set|cd)\b/i.test(line));
  return {
    env: envOf(matches(text, /^[ \t]*set[ \t]+"?(\w+=.*?)"?[ \t]*$/gim).map(plain)),
    argv: matches(command ?? '', /("[^"]*"|\S+)/g).map((word) => plain(word.replaceAll('"', ''))),
  };
}

/** The `gateway.cmd` that a scheduled task's XML, or a Startup item, leads to. */
export function findGatewayCmd(text: string): string | null {
  const script = /((?:\b[A-Za-z]:\\|(?<=[">])\/)[^"<>\r\n]{0,400}?gateway)\.(?:cmd|vbs)/i.exec(
    unescapeXml(text),
  );
  return script ? `${script[1]}.cmd` : null;
}
