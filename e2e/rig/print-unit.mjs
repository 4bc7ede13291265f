// Prints the systemd unit that `openclaw gateway install` would write, by OpenClaw's own code. The command itself
// refuses where it cannot ask a system manager.
//
//   node print-unit.mjs <the openclaw package> <port>
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [core, port] = process.argv.slice(2);

/** A chunk's file name ends in a hash, and its exports are minified, but the functions keep their names. */
async function importFunction(chunk, name) {
  for (const file of readdirSync(join(core, 'dist')).filter((file) => file.startsWith(`${chunk}-`))) {
    const exported = Object.values(await import(pathToFileURL(join(core, 'dist', file))));
    const found = exported.find((value) => value?.name === name);
    if (found) return found;
  }
  throw new Error(`OpenClaw has no ${name} in dist/${chunk}-*.`);
}

// OpenClaw finds its own entry point by the script that was started.
process.argv[1] = join(core, 'openclaw.mjs');
const buildPlan = await importFunction('daemon-install-helpers', 'buildGatewayInstallPlan');
const buildUnit = await importFunction('systemd-unit', 'buildSystemdUnit');
const plan = await buildPlan({
  env: process.env,
  port: Number(port),
  runtime: 'node',
  runtimePath: process.execPath,
});
console.log(buildUnit(plan));
