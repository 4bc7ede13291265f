import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

function noticeOf(folder: string): string {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string | undefined>;
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (!license && files.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled`);
  return [`${name} ${version} (${license ?? 'see below'})`, ...files.map(read)].join('\n\n');
}

/** The licences of the packages that the given source files belong to. */
export function licenceNotices(bundledFiles: string[]): string {
  const folders = new Set(bundledFiles.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const notices = [...folders].sort().map(noticeOf);
  return `${['Feishu Patch Manager includes the following software.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
