// Our built package, as a machine and its containers see it.
import { join, relative } from 'node:path';
import { CLI, ROOT } from '../support/home';
import type { Machine } from './machine';

export const PACKAGE = '/opt/feishu-patch';
export const MACHINE_CLI = join(PACKAGE, relative(ROOT, CLI));

export async function mountPackage(machine: Machine): Promise<void> {
  for (const name of ['dist', 'patches', 'package.json'])
    await machine.mount(join(ROOT, name), join(PACKAGE, name));
}
