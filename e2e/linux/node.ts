// Puts one of the real machine's Nodes on a test's machine.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { orElse } from '../../app/common/read';
import type { Machine } from './machine';

/** conda-forge's Node is not one file, and its OpenSSL knows where it was installed. */
async function installLibraries(machine: Machine, from: string, prefix: string): Promise<void> {
  const names = orElse(() => readdirSync(join(from, 'lib')), []);
  if (!names.some((name) => name.startsWith('libnode.'))) return;
  await machine.mount(join(from, 'lib'), join(prefix, 'lib'));
  // Node starts without OpenSSL's config, but not if it is refused a look, as other accounts are in root's home.
  for (const name of names.filter((entry) => entry.startsWith('libcrypto.so.'))) {
    const bytes = readFileSync(join(from, 'lib', name));
    for (let at; (at = bytes.indexOf(`${from}/ssl`)) >= 0;) bytes.write('/-', at);
    await machine.cover(join(prefix, 'lib', name), machine.writeFile(join(prefix, `.${name}`), bytes));
  }
}

/** Resolves to `<prefix>/bin/node`. */
export async function installNode(
  machine: Machine,
  prefix: string,
  node = process.execPath,
): Promise<string> {
  await installLibraries(machine, join(node, '..', '..'), prefix);
  await machine.mount(node, join(prefix, 'bin', 'node'));
  return join(prefix, 'bin', 'node');
}
