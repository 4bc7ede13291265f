// Parsers for the files that define a gateway service. Those may hold secrets.
import { decodeText } from '../common/read';

export type ServiceEnv = Record<string, string>;

export interface Definition {
  env: ServiceEnv;
  envFiles: string[];
  argv: string[];
}

const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1] ?? '');

function envOf(assignments: string[]): ServiceEnv {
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

export function parseSystemdUnit(text: string, home: string): Definition {
  const joined = text.replace(/\\\r?\n/g, ' ');
  const specifiers = (value: string) => value.replace(/%[h%]/g, (found) => (found === '%h' ? home : '%'));
  const values = (key: string) => matches(joined, new RegExp(`^[ \\t]*${key}[ \\t]*=[ \\t]*(.*)$`, 'gm'));
  return {
    env: envOf(values('Environment').flatMap(posixWords).map(specifiers)),
    envFiles: values('EnvironmentFile').map((value) => specifiers(value.trim().replace(/^-?"?-?|"$/g, ''))),
    argv: posixWords(values('ExecStart').at(-1) ?? '').map(specifiers),
  };
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const unescapeXml = (text: string) =>
  text.replace(/&(\w+);/g, (whole, name: string) => ENTITIES[name] ?? whole);

export function parseLaunchdPlist(text: string): Definition {
  const pairs = [...text.matchAll(/<key>([^<]*)<\/key>\s*<string>([^<]*)<\/string>/g)];
  const [program = ''] = matches(text, /<key>ProgramArguments<\/key>\s*<array>(.*?)<\/array>/gs);
  const argv = matches(program, /<string>([^<]*)<\/string>/g).map(unescapeXml);
  return {
    env: envOf(pairs.map(([, key, value = '']) => `${key}=${unescapeXml(value)}`)),
    // The wrapper script takes the file of variables as an argument.
    envFiles: argv.filter((word) => word.endsWith('.env')),
    argv,
  };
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
    envFiles: [],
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
