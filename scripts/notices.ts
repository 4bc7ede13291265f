import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
/** From a heading that names the licence to the next heading. */
const LICENCE_SECTION = /^#+ *licen[cs]e\b.*\n((?:(?!#).*\n?)*)/im;

function noticeOf(folder: string): string {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string | undefined>;
  const textsOf = (names: RegExp) =>
    readdirSync(folder)
      .filter((file) => names.test(file))
      .map(read);
  const inFiles = textsOf(/^(licen[cs]e|notice)/i);
  const texts =
    inFiles.length > 0
      ? inFiles
      : textsOf(/^readme/i).flatMap((text) => LICENCE_SECTION.exec(text)?.[1]?.trim() ?? []);
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled`);
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
}

/** The licences of the packages that the given source files belong to. */
export function licenceNotices(bundledFiles: string[]): string {
  const folders = new Set(bundledFiles.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const notices = [...folders].sort().map(noticeOf);
  return `${['Feishu Patch Manager includes the following software.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
