// Whether one program's command line is that of an OpenClaw gateway, and which of its words may be kept.
import { basename, join, resolve } from 'node:path';
import { digText, isFile, realPath, tryReadJson } from '../common/read';
import { selfAndAncestors } from './plugin-root';

const NAME = /^(openclaw|clawdbot|moltbot)(@.*|\.m?js)?$/;
const ENTRY_SCRIPT = /\/(openclaw|clawdbot|moltbot)\/dist\/(index|entry)\.m?js$/;
const GLOBAL_FLAGS_WITH_VALUE = ['--profile', '--log-level'];

/** A source checkout may be in a folder of any name, so its package is asked. */
export function isOpenClaw(path: string): boolean {
  if (NAME.test(basename(path)) || ENTRY_SCRIPT.test(path)) return true;
  const folders = isFile(path) ? [...selfAndAncestors(realPath(resolve(path)))].slice(1, 3) : [];
  return folders.some((folder) =>
    NAME.test(digText(tryReadJson(join(folder, 'package.json')), 'name') ?? ''),
  );
}

/** Whether these arguments make OpenClaw run a gateway, unlike those of `gateway restart` or `node run`. */
export function runsGateway(args: string[]): boolean {
  const isFlag = (word = '') => word.startsWith('-');
  const at = args.findIndex(
    (word, index) => !isFlag(word) && !GLOBAL_FLAGS_WITH_VALUE.includes(args[index - 1] ?? ''),
  );
  if (args[at] !== 'gateway' || args.includes('--help')) return false;
  const mayBeValue = (index: number) => /^-[^=]+$/.test(args[index - 1] ?? '');
  return args.every((word, index) => index <= at || word === 'run' || isFlag(word) || mayBeValue(index));
}

/** The words that say which gateway it is. Others, such as the value of `--token`, may be secret. */
export const identifyingArguments = (args: string[]): string[] =>
  args.filter(
    (word, index) =>
      /^(gateway|--dev|--(profile|port)(=.*)?)$/.test(word) ||
      /^--(profile|port)$/.test(args[index - 1] ?? ''),
  );
