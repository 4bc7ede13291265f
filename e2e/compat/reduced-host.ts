// An OpenClaw that has lost a call. It is made in a moment, and serves a rehearsal but not a gateway.
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { mustRun } from '../rig/cache';
import type { Host } from '../rig/host';
import { writeFile } from '../support/home';

export interface HostRemovals {
  /** For a module of the plugin SDK: the exports to take out, or null to take out the module. */
  without?: Record<string, string[] | null>;
  /** Members to take out of the plugins' runtime, such as `events.onAgentEvent`. */
  runtimeWithout?: string[];
}

const SDK = join('dist', 'plugin-sdk');
const RUNTIME = join('dist', 'plugins', 'runtime', 'index.js');

/** Only the files by which a plugin enters OpenClaw are replaced. Behind them runs the real one, which is only read. */
export async function reducedHost(host: Host, folder: string, removals: HostRemovals): Promise<Host> {
  const urlOf = (file: string) => JSON.stringify(pathToFileURL(join(host.core, file)).href);
  mkdirSync(join(folder, SDK), { recursive: true });
  for (const file of ['package.json', 'openclaw.mjs']) cpSync(join(host.core, file), join(folder, file));
  for (const name of readdirSync(join(host.core, SDK))) {
    symlinkSync(join(host.core, SDK, name), join(folder, SDK, name));
  }

  for (const [module, gone] of Object.entries(removals.without ?? {})) {
    const file = join(SDK, `${module}.js`);
    // The link must go first, or the write would follow it.
    rmSync(join(folder, file));
    if (gone === null) continue;
    const listing = `console.log(Object.keys(await import(${urlOf(file)})).join()); process.exit()`;
    const names = (await mustRun([host.node, '--input-type=module', '-e', listing])).trim().split(',');
    const absent = gone.find((name) => !names.includes(name));
    if (absent) throw new Error(`${module} has no ${absent} to take out.`);
    const kept = names.filter((name) => !gone.includes(name));
    writeFile(join(folder, file), `export { ${kept.join()} } from ${urlOf(file)};`);
  }

  const deletions = (removals.runtimeWithout ?? []).map(
    (member) =>
      `if (!runtime.${member}) throw new Error('No ${member} to take out.'); delete runtime.${member};`,
  );
  writeFile(
    join(folder, RUNTIME),
    `import * as real from ${urlOf(RUNTIME)};
    export function createPluginRuntime() {
      const runtime = real.createPluginRuntime();
      ${deletions.join('\n')}
      return runtime;
    }`,
  );
  return { ...host, core: folder };
}
