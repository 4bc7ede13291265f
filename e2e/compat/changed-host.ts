// An OpenClaw that has lost or gained a call, as a later release will have.
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { mustRun } from '../rig/cache';
import type { Host } from '../rig/host';
import { writeFile } from '../support/home';

export interface HostChanges {
  /** For a module of the plugin SDK: the exports to take out, or null to take out the module. */
  without?: Record<string, string[] | null>;
  /** For a module of the plugin SDK: more source, in which `real` is the module as it was. */
  with?: Record<string, string>;
  /** Members to take out of the plugins' runtime, such as `events.onAgentEvent`. */
  runtimeWithout?: string[];
}

const SDK = join('dist', 'plugin-sdk');
const RUNTIME = join('dist', 'plugins', 'runtime', 'index.js');

/** Only the files by which a plugin enters OpenClaw are replaced. Behind them runs the real one, which is only read. */
export async function changedHost(host: Host, folder: string, changes: HostChanges): Promise<Host> {
  const urlOf = (file: string) => JSON.stringify(pathToFileURL(join(host.core, file)).href);
  mkdirSync(join(folder, SDK), { recursive: true });
  for (const file of ['package.json', 'openclaw.mjs']) cpSync(join(host.core, file), join(folder, file));
  for (const name of readdirSync(join(host.core, SDK))) {
    symlinkSync(join(host.core, SDK, name), join(folder, SDK, name));
  }

  for (const module of Object.keys({ ...changes.without, ...changes.with })) {
    const file = join(SDK, `${module}.js`);
    const gone = changes.without?.[module];
    // The link must go first, or the write would follow it.
    rmSync(join(folder, file));
    if (gone === null) continue;
    const listing = `console.log(Object.keys(await import(${urlOf(file)})).join()); process.exit()`;
    const names = (await mustRun([host.node, '--input-type=module', '-e', listing])).trim().split(',');
    const absent = gone?.find((name) => !names.includes(name));
    if (absent) throw new Error(`${module} has no ${absent} to take out.`);
    writeFile(
      join(folder, file),
      `import * as real from ${urlOf(file)};
      export { ${names.filter((name) => !gone?.includes(name)).join()} } from ${urlOf(file)};
      ${changes.with?.[module] ?? ''}`,
    );
  }

  const removals = (changes.runtimeWithout ?? []).map(
    (member) =>
      `if (!runtime.${member}) throw new Error('No ${member} to take out.'); delete runtime.${member};`,
  );
  writeFile(
    join(folder, RUNTIME),
    `import * as real from ${urlOf(RUNTIME)};
    export function createPluginRuntime() {
      const runtime = real.createPluginRuntime();
      ${removals.join('\n')}
      return runtime;
    }`,
  );
  return { ...host, core: folder };
}
